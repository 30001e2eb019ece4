import type { Language } from './language.ts'

const UNITS = {
  en: { hour: 'h', minute: 'm', second: 's', between: ' ' },
  zh: { hour: '小时', minute: '分', second: '秒', between: '' },
}

/** Writes a length of time in two units, such as "10m 41s", which is easier to read off than "10.7m". */
export function elapsedText({ tag, format }: Pick<Language, 'tag' | 'format'>, ms: number | null): string {
  if (ms === null || Math.round(ms / 100) < 600) return format.duration(ms)
  const { hour, minute, second, between } = UNITS[tag === 'en' ? 'en' : 'zh']
  const seconds = Math.round(ms / 1000)
  const minutes = Math.floor(seconds / 60)
  if (minutes < 60) return `${minutes}${minute}${between}${seconds % 60}${second}`
  return `${format.count(Math.floor(minutes / 60))}${hour}${between}${minutes % 60}${minute}`
}
