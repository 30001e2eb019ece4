/**
 * Adds rules to the page, for a view that loads late and keeps its styles out of the panel's first load. The view
 * imports its style sheet as text. These rules come after those of panel.css, and so win a tie.
 */
export function adoptStyles(rules: string): void {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(rules)
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet]
}
