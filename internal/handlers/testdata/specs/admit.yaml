- name: the object is patched from the rest of the request, and warnings are passed on
  path: /v1/specs/by/admit?timeout=10s
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, operation: CREATE, userInfo: {username: x}, object: {}}}
  expect:
    /response/uid: u
    /response/allowed: true
    /response/patch: W3sib3AiOiJhZGQiLCJwYXRoIjoiL2J5IiwidmFsdWUiOiJ4In1d # add /by
  contains: [did you mean]

- name: an object that needs no change gets no patch
  path: /v1/specs/pods/admit
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, object: {kind: Job, seen: true}}}
  expect: {/response: {uid: u, allowed: true}}

- name: the request's namespace counts for an object with none
  path: /v1/specs/pods/admit
  request: &denied {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, namespace: shop, object: {kind: Pod, hostPID: true}}}
  expect: {/response/allowed: false, /response/status/message: "no hostPID,\nplease"}

- name: not enforced, a denial is a warning on one line
  path: /v1/specs/pods/admit?enforce=false
  request: *denied
  expect: {/response: {uid: u, allowed: true, warnings: ["pods: would deny this: no hostPID, please"]}}

- name: and so is a change
  path: /v1/specs/pods/admit?enforce=false
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, object: {kind: Job}}}
  expect: {/response: {uid: u, allowed: true, warnings: ["pods: would add seen"]}}

- name: a strict Spec allows what it does not select
  path: /v1/specs/pods/admit
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, namespace: dev, object: {kind: Pod, hostPID: true}}}
  expect: {/response: {uid: u, allowed: true}}

- name: and a deletion
  path: /v1/specs/pods/admit
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, operation: DELETE, object: null, oldObject: {kind: Job, hostPID: true}}}
  expect: {/response: {uid: u, allowed: true}}

- name: a body that is no review
  path: /v1/specs/pods/admit
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview}
  status: 400

- name: a deletion is allowed even if it comes with an object
  path: /v1/specs/pods/admit
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, operation: DELETE, object: {kind: Job, hostPID: true}}}
  expect: {/response: {uid: u, allowed: true}}

- name: the old object has its secrets where the object has
  path: /v1/specs/old/admit
  request: {apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u, operation: UPDATE, object: {}, oldObject: {token: made-up}}}
  expect: {/response/status/message: "transform 0 (convert): the string cannot be read as int: (secret)"}
