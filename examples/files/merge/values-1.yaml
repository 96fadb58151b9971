replicas: 1
env:
- name: LOG
  value: info
