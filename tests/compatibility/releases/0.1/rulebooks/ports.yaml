- name: Oslo
  toll: 1
- name: No
  toll: 0
- name: Cádiz
  toll: 3
