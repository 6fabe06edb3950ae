seeds:
  - name: brazilian_states
    description: One row a federative unit of Brazil, 27 in all.
  - name: order_statuses
    description: One row a status that an Olist order can have, 8 in all.
  - name: waivers
    description: >
      One row a finding that its owner has accepted, in the format that `vouch waive` writes.
      A change to this file is reviewed like a change to code.
