workflow: linear.json

members:
  researcher: {agent: true}
  writer: {agent: true}

cases:
  - name: The writer receives what the researcher found
    script:
      - {complete: research, output: [CSV export]}
      - expect: {context: {write: {changes: [CSV export]}}}
      - {complete: write, output: You can now export CSV.}
      - expect: {run: SUCCEEDED, result: You can now export CSV.}
