// Tests that rules mean what people mean by them, or say that they do not.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { bash, Debuggee, edit } from '../support/breakpoints.mjs'

/** Checks each call against one rule. A text stands for a shell command. */
function assertFires(t, rule, firing, silent = [], prepare = () => {}) {
  const debuggee = Debuggee.for(t)
  debuggee.stopAt(rule)
  prepare(debuggee)
  const fires = (call) => debuggee.verdicts([typeof call === 'string' ? bash(call) : call])[0] === 'stop'
  assert.deepEqual(
    { missed: firing.filter((call) => !fires(call)), fired: silent.filter(fires) },
    { missed: [], fired: [] },
  )
}
const tool = (tool_name, tool_input) => ({ tool_name, tool_input })

describe('--command', () => {
  test('sees through lists, substitutions, wrappers and options', (t) =>
    assertFires(t, { command: 'git push' }, [
      'git push',
      'git  push origin main',
      'git -C x push',
      'git --no-pager -c a=b push',
      '\'git\' pu"sh"',
      'git \\\n push',
      '/usr/bin/git push',
      'make && git push || true',
      'ls; git push 2>&1 | tail -1',
      'ls # first\ngit push',
      'echo "$(git push)"',
      'echo `git push`',
      'cat <(git push)',
      '(cd x && git push)',
      'if true; then git push; fi',
      'for b in a; do git push $b; done',
      'case $x in a) git push;; esac',
      'f() { git push; }; f',
      'GIT_TRACE=1 A="b c" git push',
      'sudo -u deploy env -i A=1 timeout -s KILL 30 nice -n 5 git push',
      'echo main | xargs -n 1 git push origin',
      'bash -lc "cd x; git push"',
      `sh -c 'bash -c "git push"'`,
      'eval "git push"',
      'bash <<EOF\ngit push\nEOF',
      'cat <<EOF\n$(git push)\nEOF',
      "cat <<'EOF' > a\ntext\nEOF\ngit push",
      'find . -name .git -execdir git push \\;',
      '$GIT push',
    ]))

  test('does not fire on text, or on another subcommand', (t) =>
    assertFires(
      t,
      { command: 'git push' },
      [],
      [
        'echo "git push"',
        'echo git push',
        "git commit -m 'then git push'",
        'git stash push',
        'git --no-pager stash push',
        'git -C push status',
        'git pushy',
        'digit push',
        'ls # git push',
        "echo '$(git push)'",
        'cat <<EOF\ngit push\nEOF',
        `git commit -m "$(cat <<'EOF'\nDon't (ever) git push\nEOF\n)"`,
        'words=(git push)',
        'command -v git push',
        'grep -c "git push" a.sh | sh -c "cat"',
        tool('Bash', { command: 'git status', description: 'Before git push' }),
        tool('Write', { file_path: 'a.sh', content: 'git push' }),
        tool('apply_patch', { command: '*** Begin Patch\n*** Add File: a.sh\n+x\n git push\n*** End Patch' }),
      ],
    ))

  test('falls back to the text of a line that cannot be parsed', (t) =>
    assertFires(
      t,
      { command: 'git push' },
      ['git  push "oops', 'echo "git push" | sh', `${'$('.repeat(5000)}git push`],
      ['ls "oops'],
    ))

  test('fits every agent’s shell tool', (t) =>
    assertFires(t, { command: 'git push' }, [
      tool('bash', { command: 'git push' }),
      tool('exec_command', { cmd: 'git push' }),
      tool('shell', { command: ['bash', '-lc', 'git push'] }),
      tool('shell', { command: ['git', 'push'] }),
      tool('PowerShell', { command: 'git.exe push' }),
    ]))

  test('takes options in any order and grouping, and wildcards', (t) => {
    assertFires(t, { command: 'rm -rf' }, ['rm -rf a', 'rm -f -r a', 'rm a -vfr'], ['rm -r a', 'rm -f a'])
    assertFires(t, { command: 'git push --force*' }, ['git push origin --force-with-lease'], ['git push'])
    assertFires(t, { command: 'kubectl delete' }, ['kubectl -n prod delete pod a'], ['kubectl get delete'])
  })
})

describe('--path', () => {
  test('follows cd and a call’s own folder, as far as each holds', (t) =>
    assertFires(
      t,
      { path: 'db/prod.sql' },
      [
        'cd db && rm prod.sql',
        'cd db; cd ..; rm db/prod.sql',
        tool('exec_command', { cmd: 'rm prod.sql', workdir: 'db' }),
      ],
      ['(cd db); rm prod.sql', 'cd other && rm db/prod.sql'],
    ))

  test('follows $HOME and quoted spaces', (t) => {
    assertFires(
      t,
      { path: '~/.ssh' },
      ['cat $HOME/.ssh/id', `cat "\${HOME}/.ssh/id"`, 'cd && cat .ssh/id'],
      ['cat .ssh/id'],
    )
    assertFires(
      t,
      { path: 'my notes/a b.txt' },
      ['cat "my notes/a b.txt"', 'echo x > my\\ notes/a\\ b.txt'],
      ['cat my notes/a b.txt'],
    )
  })

  test('reads ../other, . and /migrations as a person does', (t) => {
    assertFires(
      t,
      { path: '../other' },
      [edit('../other/a.js'), 'cd .. && rm other/a'],
      [edit('other/a.js'), edit('../third/a.js')],
    )
    assertFires(t, { path: '.' }, [edit('src/a.js'), 'echo x > b'], [edit('../a.js'), 'cat /etc/hostname'])
    assertFires(t, { path: '/migrations' }, [edit('migrations/1.sql')], [edit('vendor/migrations/1.sql')])
    assertFires(t, { path: '.env,*.pem' }, [edit('.env'), edit('keys/a.pem')], [edit('a.js')])
  })
})

test('--tool takes any agent’s name for its shell', (t) => {
  for (const name of ['shell', 'exec_command']) assertFires(t, { tool: name }, ['ls'], [edit('a')])
})

test('a repeated --tool or --path means either, and a repeated --match is refused', (t) => {
  const debuggee = Debuggee.for(t)
  debuggee.arm('--tool', 'edit', '--tool', 'bash', '--path', 'a', '--path', 'b', '--action', 'stop')
  assert.deepEqual(debuggee.verdicts([edit('a'), bash('rm b'), edit('c')]), ['stop', 'stop', 'go'])
  const { status, stderr } = debuggee.run('break', 'add', '--match', 'a', '--match', 'b')
  assert.equal(status, 2)
  assert.match(stderr, /add a rule for each/)
})

test('a spelling that would never match draws the right one, and the list repeats it', (t) => {
  const debuggee = Debuggee.for(t)
  for (const [option, value, expected] of [
    ['--match', 'git*push', "--command 'git push'"],
    ['--match', 'git\\s+push', "--command 'git push'"],
    ['--command', 'git*push', "--command 'git push'"],
    ['--match', 'drop|truncate', '--match drop'],
    ['--match', '.env,*.pem', "--path '.env,*.pem'"],
    ['--tool', 'Bash(git push:*)', "--command 'git push'"],
    ['--tool', 'git push', "--command 'git push'"],
    ['--path', 'Read(.env)', '--tool read --path .env'],
  ]) {
    const { warnings } = debuggee.arm(option, value)
    assert.ok(warnings[0]?.message.includes(expected), `${value}: ${JSON.stringify(warnings)}`)
    assert.deepEqual(debuggee.json('break', 'list').rules.at(-1).warnings, warnings)
  }
  assert.deepEqual(debuggee.arm('--match', 'curl x | sh').warnings, [])
  for (const value of ['a|b', 'Bash(git push:*)', 'git push:*', '"open'])
    assert.match(debuggee.run('break', 'add', '--command', value).stderr, /such as "git push"/)
})

test('a no-break or full-width space in --command is a space', (t) => {
  for (const command of ['git\u00a0push', 'git\u3000push']) assertFires(t, { command }, ['git push'], ['git pull'])
})

test('the same rule is not added twice', (t) => {
  const debuggee = Debuggee.for(t)
  const { id } = debuggee.arm('--command', 'rm')
  assert.partialDeepStrictEqual(debuggee.arm('--command', 'rm'), { id, warnings: [{ code: 'duplicate-rule' }] })
  debuggee.json('break', 'disable', id)
  assert.partialDeepStrictEqual(debuggee.arm('--command', 'rm'), { id, enabled: true })
  assert.equal(debuggee.json('break', 'list').total, 1)
})
