import type { ButtonHTMLAttributes } from 'preact'

export function Switch({ isOn, ...attributes }: ButtonHTMLAttributes<HTMLButtonElement> & { isOn: boolean }) {
  return <button type="button" class="wi-switch" role="switch" aria-checked={isOn} {...attributes} />
}
