// panel.js: the panel, for a host to put into its own page.
import { render } from 'preact'
import type { Host, PanelModule } from './host.ts'
import { useLanguage } from './i18n/language.ts'
import { Panel } from './panel/Panel.tsx'
import { Icon } from './ui/Icon.tsx'
import { Root } from './ui/Root.tsx'

await new Promise((resolve, reject) => {
  const href = new URL('panel-style.css', import.meta.url).href
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href })
  link.onload = resolve
  link.onerror = reject
  document.head.append(link)
})

function Heading({ close }: Pick<Host, 'close'>) {
  const { say } = useLanguage()
  return (
    <>
      <h1>{say.overview}</h1>
      {close && (
        <button type="button" class="wi-icon-button" aria-label={say.close} title={say.close} onClick={close}>
          <Icon name="close" />
        </button>
      )}
    </>
  )
}

export const mountPanel: PanelModule['mountPanel'] = (element, firstHost) => {
  const update = ({ locale, sessionId, jump, close }: Host) =>
    render(
      <Root locale={locale}>
        <Panel key={sessionId} sessionId={sessionId} jump={jump} heading={() => <Heading close={close} />} />
      </Root>,
      element,
    )
  update(firstHost)
  return { update, unmount: () => render(null, element) }
}
