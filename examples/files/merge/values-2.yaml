replicas: 1 # pods
env:
- name: TLS # new in 2.0
  value: strict
- name: LOG
  value: info
