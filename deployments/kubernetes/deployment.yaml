apiVersion: apps/v1
kind: Deployment
metadata:
  name: patchbay
spec:
  # There is no replicas field, since the autoscaler owns it.
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # A Service named patchbay would otherwise put PATCHBAY_* variables of its own in the pod.
      enableServiceLinks: false
      # Longer than the drain delay, the shutdown timeout and the flush of spans together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: patchbay
      # No pod starts until you make this Secret, so that the cluster is never served without a token.
      volumes:
      - name: tokens
        secret:
          secretName: patchbay-tokens
      containers:
      - name: patchbay
        image: patchbay
        env:
        - name: PATCHBAY_ADDR
          value: ":8080"
        - name: PATCHBAY_DRAIN_DELAY
          value: 5s
        - name: PATCHBAY_TOKEN_FILE
          value: /etc/patchbay/tokens/tokens
        volumeMounts:
        - name: tokens
          mountPath: /etc/patchbay/tokens
          readOnly: true
        ports:
        - name: http
          containerPort: 8080
        # The server listens only once it has read --schema-dir.
        startupProbe:
          httpGet:
            path: /healthz
            port: http
          periodSeconds: 1
          timeoutSeconds: 2
          failureThreshold: 120
        readinessProbe:
          httpGet:
            path: /readyz
            port: http
          periodSeconds: 2
          timeoutSeconds: 2
        livenessProbe:
          httpGet:
            path: /healthz
            port: http
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 500m
            memory: 256Mi
          limits:
            cpu: "2"
            memory: 1536Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
