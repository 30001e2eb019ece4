import type { ComponentType } from 'preact'
import { useContext, useEffect, useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { SessionContext } from '../session/use-session.ts'
import { Loading, Placeholder } from './notices.tsx'

/** Makes a component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined
  return function Lazy(props: Props) {
    const { say } = useLanguage()
    const [outcome, setOutcome] = useState<'loaded' | 'failed'>()
    // A browser never retries a failed import, so this waits while the server is known to be down.
    const isOutage = Boolean(useContext(SessionContext)?.outage)
    useEffect(() => {
      if (isOutage) return
      const keep = (component: ComponentType<Props>) => {
        Loaded = component
        setOutcome('loaded')
      }
      load().then(keep, () => setOutcome('failed'))
    }, [isOutage])
    if (Loaded) return <Loaded {...props} />
    return outcome === 'failed' ? <Placeholder>{say.loadFailed}</Placeholder> : <Loading />
  }
}
