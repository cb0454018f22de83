workflow: release-notes.yaml

members:
  ana: {}
  ben: {}
  cleo: {}
  writer: {agent: true}
  publisher: {agent: true}

cases:
  - name: The notes that two editors approved are the ones published
    script:
      - {complete: draft, output: First try}
      - {approve: review, as: ana}
      - {request_changes: review, as: ben, comment: Mention the new export.}
      - expect:
          rounds: {draft: 2}
          context:
            draft:
              previous_output: First try
              feedback: [{by: ben, role: reviewer, comment: Mention the new export.}]
      - {complete: draft, output: Second try}
      - {approve: review, as: ben}
      - expect: {waiting_on: [ana, cleo]}
      - {approve: review, as: cleo}
      - expect: {context: {publish: {notes: Second try}}}
      - {complete: publish}
      - expect: {run: SUCCEEDED}

  - name: One rejection stops them
    script:
      - {complete: draft, output: First try}
      - {reject: review, as: cleo}
      - {complete: publish, refused: INVALID_STATE}
      - expect: {run: FAILED, error: rejected by cleo}
