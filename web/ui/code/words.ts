import { useLanguage } from '../../i18n/language.ts'

const en = {
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'The browser did not allow copying. Select the text and copy it.',
}

const zh: typeof en = {
  copy: '复制',
  copied: '已复制',
  copyFailed: '浏览器不允许复制。请选中文本后手动复制。',
}

export const useCodeWords = () => (useLanguage().tag === 'en' ? en : zh)
