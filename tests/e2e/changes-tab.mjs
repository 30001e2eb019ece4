/** Locates the parts of the Changes tab, and of the sheet of an undo. */
export class ChangesTab {
  constructor(page) {
    this.page = page
    this.root = page.locator('.wi-pane .wi-changes')
    this.scope = this.root.getByRole('combobox')
    this.rows = this.root.locator('.wi-changed-file > .wi-row')
    this.steps = this.root.locator('.wi-edit-steps > li')
    this.sheet = page.locator('.wi-sheet')
  }

  file(name) {
    return this.root.locator(`.wi-changed-file[data-path$="/${name}"]`)
  }

  row(name) {
    return this.file(name).locator('> .wi-row')
  }

  async choose(text) {
    await this.scope.selectOption(await this.scope.locator('option', { hasText: text }).getAttribute('value'))
  }

  async previewUndo(prompt) {
    await this.choose(prompt)
    await this.root.locator('.wi-changes-total .wi-button').click()
  }

  press(name) {
    return this.sheet.getByRole('button', { name }).click()
  }
}

export async function openChanges(page, panel, sandbox) {
  await page.goto((await sandbox.serve()).url)
  await panel.root.locator('[role=tab][data-tab=changes]').click()
  return new ChangesTab(page)
}
