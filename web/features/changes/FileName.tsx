import { useLanguage } from '../../i18n/language.ts'
import { nameOf, parentOf } from '../../session/paths.ts'

/** Shows a file's own name before its folder, so that a narrow row cuts the folder first. */
export function FileName({ name }: { name: string }) {
  const { format } = useLanguage()
  return (
    <span class="wi-text wi-file-name" title={format.fileName(name)}>
      {format.fileName(nameOf(name))} <span class="wi-meta">{format.fileName(parentOf(name))}</span>
    </span>
  )
}
