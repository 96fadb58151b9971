replicas: 3
env:
- name: LOG
  value: debug
