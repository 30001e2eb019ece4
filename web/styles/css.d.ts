// A style sheet that is imported `with { type: 'text' }` is a string.
declare module '*.css' {
  const rules: string
  export default rules
}
