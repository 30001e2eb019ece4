import assert from 'node:assert/strict'
import Ajv from 'ajv/dist/2020.js'

/** Gives an assertion that a body fits a schema, or the one of that name in `document`. */
export function conformer(document) {
  // Clients must allow for new fields, but here one that is undocumented is a fault.
  const close = (_, value) => (value?.properties ? { ...value, additionalProperties: false } : value)
  const components = JSON.parse(JSON.stringify(document.components, close))
  return (schema, body, label = schema) => {
    const ajv = new Ajv({ strict: false })
    const whole = { ...(typeof schema === 'string' ? components.schemas[schema] : schema), components }
    assert.ok(ajv.validate(whole, body), `${label}: ${ajv.errorsText()}`)
  }
}
