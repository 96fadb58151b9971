# An API server sends no token, so the server takes none, and serves nothing but its Specs.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: patchbay
spec:
  template:
    metadata:
      annotations:
        prometheus.io/scheme: https
    spec:
      volumes:
      - {name: tokens, $patch: delete}
      - {name: specs, configMap: {name: patchbay-specs}}
      - {name: tls, secret: {secretName: patchbay-tls}}
      containers:
      - name: patchbay
        env:
        - {name: PATCHBAY_TOKEN_FILE, $patch: delete}
        - {name: PATCHBAY_SPECS_ONLY, value: "true"}
        - {name: PATCHBAY_SPEC_DIR, value: /etc/patchbay/specs}
        - {name: PATCHBAY_TLS_CERT, value: /etc/patchbay/tls/tls.crt}
        - {name: PATCHBAY_TLS_KEY, value: /etc/patchbay/tls/tls.key}
        volumeMounts:
        - {mountPath: /etc/patchbay/tokens, $patch: delete}
        - {name: specs, mountPath: /etc/patchbay/specs, readOnly: true}
        - {name: tls, mountPath: /etc/patchbay/tls, readOnly: true}
        startupProbe: {httpGet: {scheme: HTTPS}}
        readinessProbe: {httpGet: {scheme: HTTPS}}
        livenessProbe: {httpGet: {scheme: HTTPS}}
