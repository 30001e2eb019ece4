// page.js: the standalone page.
import { render } from 'preact'
import { setToken } from '../api/client.ts'
import { withStorage } from '../ui/preference.ts'
import { Page } from './Page.tsx'

const TOKEN_KEY = 'workspace-inspector.token'

/** Moves a token out of the address, where it would be copied along with a link to a session. */
function adoptToken(): void {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const token = fragment.get('token')
  if (!token) return
  setToken(token)
  withStorage(() => sessionStorage.setItem(TOKEN_KEY, token))
  fragment.delete('token')
  history.replaceState(null, '', `#${fragment}`)
}

setToken(withStorage(() => sessionStorage.getItem(TOKEN_KEY)))
adoptToken()
addEventListener('hashchange', adoptToken)
render(<Page />, document.body)
