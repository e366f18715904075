models:
  - name: given_ids
    description: Each id as written, once. Never kept.
  - name: phone_numbers
    description: The international form of each id that is a phone number. Never kept.
    config:
      enabled: "{{ (var('ebb_phone_region', none) is not none and target.type != 'postgres') | as_bool }}"
  - name: read_ids
    description: Each id as written and as read.
  - name: erased_ids
    description: A digest of each erased id.
  - name: input_ids
    description: Each id with what is wrong with it. Never kept.
