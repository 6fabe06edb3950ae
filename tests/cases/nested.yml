# Struct fields, lists and JSON paths. The type `contact` is a struct of email and age.

- check: vouch.required
  arguments: {column_name: contact.email}
  given: &contacts
    model:
      types: {contact: contact}
      rows: [{contact: {email: a@example.com, age: 30}}, {contact: {email: null, age: -1}}, {contact: null}]
  findings: [{row_key: 2}, {row_key: 3}]
- {check: vouch.in_range, arguments: {column_name: contact.age, min: 0, allow_null: true}, given: *contacts, findings: [{row_key: 2, observed: -1}]}
- {check: vouch.unique_key, arguments: {column_name: contact.age}, given: *contacts, findings: [{row_key: 3}]}
- {check: vouch.metric, arguments: {column_name: contact.age, measure: sum, min: 29, max: 29}, given: *contacts, findings: []}
# A column that has the whole name prevails. A rule cannot look, and takes that name in quotes.
- {check: vouch.required, arguments: {column_name: contact.email, key: id}, given: {model: [{contact.email: a}, {contact.email: null}]}, findings: [{row_key: 2}]}

- check: vouch.has_length
  arguments: {column_name: tags, min: 1, max: 2}
  given: &tags
    model:
      types: {tags: "varchar[]"}
      rows: [{tags: [new, sale]}, {tags: []}, {tags: [new, old, null]}, {tags: null}, {tags: [new, null]}]
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}]
- {check: vouch.in_set, arguments: {column_name: "tags[*]", values: [new, sale]}, given: *tags, findings: [{row_key: 3}, {row_key: 4}, {row_key: 5}]}
- {check: vouch.in_set, arguments: {column_name: "tags[*]", values: [new, sale], allow_null: true}, given: *tags, findings: [{row_key: 3}]}
- check: vouch.matches
  arguments: {column_name: "people[*].email", format: email}
  given:
    model:
      types: {people: "contact[]"}
      rows: [{people: [{email: a@example.com, age: 1}]}, {people: [{email: a@example.com, age: 1}, {email: b, age: 2}]}]
  findings: [{row_key: 2}]

- check: vouch.required
  arguments: {column_name: "payload:$.user.id"}
  given: &payloads
    model:
      - {payload: '{"user": {"id": 7}, "items": [{"unit-price": 2.5}]}'}
      - {payload: '{"user": {"id": null}, "items": [{"unit-price": "free"}]}'}
      - {payload: '{"items": [{"unit-price": -1}]}'}
      - {payload: not json}
  findings: [{row_key: 2}, {row_key: 3}, {row_key: 4}]
- check: vouch.in_range
  arguments: {column_name: "payload:$.items[0].unit-price", min: 0, allow_null: true}
  given: *payloads
  findings: [{row_key: 2, observed: free}, {row_key: 3, observed: -1}]
- check: vouch.in_set
  arguments: {column_name: "payload:$.channel", values: [web]}
  given: {model: {types: {payload: json}, rows: [{payload: '{"channel": "web"}'}, {payload: '{"channel": "fax"}'}]}}
  findings: [{row_key: 2, observed: fax}]
