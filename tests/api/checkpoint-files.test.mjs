// Tests how checkpoint files that people and agents wrote are read, and what a save keeps of them.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { test } from 'node:test'
import { DECISIONS, LANDMARKS, Project, STATE, setTodos, withoutDay, withoutTime } from '../support/checkpoints.mjs'
import { failure } from '../support/homes.mjs'

const WRITTEN = {
  [STATE]: `# Current Session State

*Last updated: 2026-03-01 09:30*

## Active Task
限流

## Current Status
- **Phase**: 测试
- **Progress**: 50%

## Files Being Modified
| File | Status | Notes |
|---|---|---|
| 甲 | 完成 | 乙 |

## Next Steps
1. [x] 一
2. [ ] 二

## Resume Instructions
To continue this work:
1. 先读
`,
  [DECISIONS]: `# Decision Log

## [2026-03-02] 新

**Decision**: 丙
**Options Considered**:
1. 丁
2. 戊

---

## [2026-03-01] 旧

**Trade-offs**: 己
`,
  [LANDMARKS]: `# Code Landmarks

## Key Patterns
| Pattern | Example Location | Notes |
|---|---|---|
| 庚 | \`源/辛:12\` | 壬 |
`,
}

const SPELLINGS = {
  'a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  capitals: (text) => text.toUpperCase(),
  'small letters': (text) => text.toLowerCase(),
  'stray spaces': (text) => text.replaceAll(' ', '  ').replaceAll('\n', ' \t\n ').replaceAll('**:', '** :'),
  'the colon inside': (text) => text.replaceAll('**:', ':**'),
  'a wide colon': (text) => text.replaceAll(/\*\*: ?/g, '**：').replace('updated: ', 'updated：'),
  'a wide colon inside': (text) => text.replaceAll(/\*\*: ?/g, '：**'),
}

test('the files read the same however they are spelled', (t) => {
  const project = Project.for(t)
  const statusOf = (spell) => {
    for (const [name, text] of Object.entries(WRITTEN)) project.put(name, spell(text))
    return project.checkpoint('status')
  }
  const plain = statusOf((text) => text)
  assert.partialDeepStrictEqual(plain, {
    state: {
      updatedAt: Date.UTC(2026, 2, 1, 9, 30),
      activeTask: '限流',
      sections: [
        {
          key: 'status',
          lines: [
            { label: 'phase', text: '测试' },
            { label: 'progress', text: '50%' },
          ],
        },
        { key: 'files', lines: [{ cells: ['甲', '完成', '乙'] }] },
        {
          key: 'nextSteps',
          lines: [
            { text: '一', done: true },
            { text: '二', done: false },
          ],
        },
      ],
    },
    decisions: [
      {
        date: '2026-03-02',
        title: '新',
        fields: [
          { label: 'decision', values: ['丙'] },
          { label: 'options', values: ['丁', '戊'] },
        ],
      },
      { date: '2026-03-01', title: '旧', fields: [{ label: 'tradeOffs', values: ['己'] }] },
    ],
    landmarks: [{ section: 'pattern', location: '源/辛:12', purpose: '庚', notes: '壬' }],
  })
  const folded = (status) => JSON.stringify(status).toLowerCase()
  for (const [name, spell] of Object.entries(SPELLINGS)) assert.equal(folded(statusOf(spell)), folded(plain), name)
})

test('a save keeps every line that someone wrote, and puts its steps under their lead-in', (t) => {
  const project = Project.for(t)
  project.working()
  project.put(STATE, `${WRITTEN[STATE].replace('2026-03-01 09:30', '[$&]')}\n## Key Context to Preserve\n- [ask Ann]\n`)
  const theirs = project
    .read()
    .split('\n')
    .filter((line) => line && !line.includes('Last updated'))
  project.checkpoint('save')
  assert.deepEqual(
    project
      .read()
      .split('\n')
      .filter((line) => theirs.includes(line)),
    theirs,
  )
  assert.equal(project.sections()['Resume Instructions'][0], 'To continue this work:')
  assert.equal(project.read().match(/Last updated/g).length, 1)
  assert.doesNotMatch(project.read(), /2026-03-01/)
})

test('a generated line that is ticked or reworded stays, and the rest are replaced', (t) => {
  const project = Project.for(t)
  const log = project.working()
  project.checkpoint('save')
  project.put(
    STATE,
    project.read().replace('[ ] Document it', '[x] Document it').replace('One test fails.', 'It is flaky.'),
  )
  project.save(setTodos(log.turn('Go on'), { 'Document it': 'pending', 'Ship it': 'in_progress' }))
  project.checkpoint('save')
  const steps = project.sections()['Next Steps'].map((line) => line.slice(3))
  assert.deepEqual(steps.sort(), ['[ ] Ship it', '[x] Document it'])
  assert.match(project.read(), /It is flaky\./)
  assert.doesNotMatch(project.read(), /Wire it in/)
})

test('a Chinese file keeps its language, BOM, CRLF and permissions, and new files follow its language', (t) => {
  const project = Project.for(t)
  project.working()
  const file = project.put(
    STATE,
    '\uFEFF# 当前会话状态\r\n\r\n*最后更新：2026-03-01 09:30*\r\n\r\n## 我的笔记\r\n别删\r\n',
    0o600,
  )
  project.checkpoint('save', '--topic', '限流', '--language', 'en')
  assert.match(withoutTime(project.read()), /^\uFEFF# 当前会话状态\r\n\r\n\*最后更新：TIME\*\r\n/)
  assert.doesNotMatch(project.read(), /(?<!\r)\n/)
  assert.equal(fs.statSync(file).mode & 0o777, 0o600)
  const headings = '我的笔记 活动任务 当前状态 上下文摘要 正在修改的文件 下一步 要保留的关键上下文 恢复指令'
  assert.equal(Object.keys(project.sections()).join(' '), headings)
  assert.partialDeepStrictEqual(project.sections(), { 我的笔记: ['别删'], 正在修改的文件: ['| 文件 | 状态 | 笔记 |'] })
  assert.match(project.read(), /\*\*进展\*\*：.*\*\*阻塞问题\*\*：/s)

  const entry = `archive/${project.archived()[0]}`
  assert.match(withoutDay(project.read(entry)), /^# 会话归档：DAY - 限流\n/)
  assert.equal(
    Object.keys(project.sections(entry)).join(' '),
    '摘要 完成的任务 关键决策 代码更改 添加的测试 继续进行的开放项目 会话统计',
  )
  project.checkpoint('decide', '用令牌桶')
  assert.match(project.read(DECISIONS), /^# 决策日志\n.*\*\*决策\*\*：用令牌桶/s)
})

const REMINDER = '<!--\nRemember:\n## Next Steps\n-->\n\n'

/** These files have the layout of the checkpoint convention's own templates. */
const STARTERS = {
  [STATE]: `${REMINDER}# Current Session State

*Last updated: [timestamp]*

## Active Task
[One sentence]

## Current Status
- **Phase**: exploring | planning | implementing
- **Progress**: [Steps done]
- **Blocking Issues**: None

## Context Summary
[A few sentences]

## Files Being Modified
| File | Status | Notes |
| --- | --- | --- |
| - | - | - |

## Next Steps
1. [ ] First next action
2. [ ] Second next action

## Key Context to Preserve
- [What matters]

## Resume Instructions
To continue this work:
1. [Where to start]
`,
  [DECISIONS]: `${REMINDER}# Decision Log\n\n## Format\n\`\`\`\n## [YYYY-MM-DD] Title\n## [2026-01-01] Sample\n\`\`\`\n\n---\n\n<!-- Add below -->\n`,
  [LANDMARKS]: `${REMINDER}# Code Landmarks

## Entry Points
| Location | Purpose |
|---|---|
| - | Where it starts |

## Testing
| Location | Purpose |
|---|---|
| tests/ | Test files |

## Key Patterns
| Pattern | Example Location | Notes |
|---|---|---|
| - | - | - |
`,
}

test('unedited starter files count as empty, and their placeholders are replaced, over two saves too', (t) => {
  const project = Project.for(t)
  project.working()
  project.checkpoint('save')
  const fresh = project.sections()
  for (const [name, text] of Object.entries(STARTERS)) project.put(name, text)
  assert.deepEqual(project.checkpoint('init').files, [])
  const { state, decisions, landmarks } = project.checkpoint('status')
  assert.deepEqual([state.activeTask, state.updatedAt, decisions, landmarks], [null, null, [], []])
  assert.equal(failure(project, 'checkpoint', 'resume').error.code, 'no-checkpoint')

  project.checkpoint('save', '--tier', 'quick')
  project.checkpoint('save')
  assert.ok(project.read().startsWith(REMINDER))
  assert.deepEqual(project.sections(), fresh)
  project.checkpoint('decide', 'Real')
  assert.deepEqual(
    project.checkpoint('status').decisions.map(({ title }) => title),
    ['Real'],
  )
})
