name: Gate
steps:
  - {step_id: draft, target: bot, prompt: Write., timeout: 2h, retry: {max_attempts: 2}}
  - {step_id: notes, target: bot, prompt: Take notes., needs: []}
  - {step_id: review, type: review, needs: draft, quorum: {need: 2, group: legal}, retry: {max_attempts: 1}}
  - {step_id: built, type: signal}
  - {step_id: publish, target: ana, prompt: Publish., bindings: {name: text, from_step: draft}}
