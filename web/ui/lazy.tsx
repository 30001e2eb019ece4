import type { ComponentType } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { Loading, Placeholder } from './notices.tsx'

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined
  return function Lazy(props: Props) {
    const { say } = useLanguage()
    const [outcome, setOutcome] = useState<'loaded' | 'failed'>()
    useEffect(() => {
      const keep = (component: ComponentType<Props>) => {
        Loaded = component
        setOutcome('loaded')
      }
      load().then(keep, () => setOutcome('failed'))
    }, [])
    if (Loaded) return <Loaded {...props} />
    return outcome === 'failed' ? <Placeholder>{say.loadFailed}</Placeholder> : <Loading />
  }
}
