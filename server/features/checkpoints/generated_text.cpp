#include "features/checkpoints/generated_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/code_point.h"
#include "base/text/text.h"
#include "features/checkpoints/hand_off_format.h"

namespace wi::checkpoints {
namespace {

constexpr std::size_t kMaxFileRows = 50;
constexpr std::size_t kMaxSlugBytes = 80;

constexpr Term kStepsDone{"", "{} of {} steps done", "已完成 {}/{} 步"};
constexpr Term kFailedWith{"", "{} failed with exit code {}", "{} 失败，退出码 {}"};
constexpr Term kCompacted{"", "Summary at the last compaction", "上次压缩时的摘要"};
constexpr Term kEarlierReply{"", "Earlier reply", "之前的回复"};
constexpr Term kLastReply{"", "Latest reply", "最新回复"};
constexpr Term kWasStopped{"", "{} timed out or was killed", "{} 超时或被终止"};
constexpr Term kAgreedTo{"", "{} (agreed to: {})", "{}（已同意：{}）"};
constexpr Term kChose{"", "{} (answered \"{}\" to: {})", "{}（回答了“{}”，针对：{}）"};
constexpr Term kSession{"", "Session", "会话"};
constexpr Term kStatistics{"", "{} of {}: {}, tool calls: {}, files changed: {}",
                           "{}（{}）：{}，工具调用 {} 次，修改文件 {} 个"};
constexpr Term kOneEdit{"", "1 edit", "1 次编辑"};
constexpr Term kEdits{"", "{} edits", "{} 次编辑"};
constexpr Term kMoreFiles{"", "and {} more", "另有 {} 个文件"};
constexpr Term kMinutes{"", "{} min", "{} 分钟"};
constexpr Term kHours{"", "{} h {} min", "{} 小时 {} 分钟"};
constexpr Term kLookAt{"", "Look at what changed last: {}", "查看最近的改动：{}"};
constexpr Term kRunAgain{"", "Run again: {}", "重新运行：{}"};
constexpr Term kContinueWith{"", "Go on with: {}", "接着做：{}"};
constexpr Term kReadExport{"", "If more is needed, {} prints the whole conversation",
                           "如需更多信息，{} 可输出完整对话"};

/// Returns the to-do in progress, or else the last request with what has been agreed since.
std::string active_task(const SessionFacts& facts, Language language) {
  const std::vector<Todo> open = facts.open_todos();
  const auto in_progress = std::ranges::find(open, TodoStatus::InProgress, &Todo::status);
  if (in_progress != open.end()) return in_progress->text;
  if (facts.accepted_proposal.empty()) return facts.task;
  return facts.choice.empty() ? phrase(kAgreedTo, language, facts.task, facts.accepted_proposal)
                              : phrase(kChose, language, facts.task, facts.choice, facts.accepted_proposal);
}

/// Makes a bullet for each field that has a value.
std::vector<std::string> bullets(std::initializer_list<std::pair<Term, std::string>> fields,
                                 Language language) {
  std::vector<std::string> lines;
  for (const auto& [label, value] : fields) {
    if (!value.empty()) lines.push_back("- " + label.label_for(value, language));
  }
  return lines;
}

std::vector<std::string> summary_lines(const SessionFacts& facts, Language language) {
  return bullets({{kCompacted, escaped(facts.summary)},
                  {kEarlierReply, facts.summary.empty() ? escaped(facts.earlier_reply) : ""},
                  {kLastReply, escaped(facts.last_reply)}},
                 language);
}

std::vector<std::string> next_step_lines(const SessionFacts& facts) {
  std::vector<std::string> lines;
  for (const Todo& todo : facts.open_todos())
    lines.push_back(fmt::format("{}. [ ] {}", lines.size() + 1, escaped(todo.text)));
  return lines;
}

/// Each row has the path, whether the file is new, and how often it was written. In a long list, the last row
/// counts the files that are left out.
std::vector<std::string> file_rows(const SessionFacts& facts, Language language) {
  std::vector<std::string> rows;
  for (const auto& [path, is_new, writes] : facts.files | std::views::take(kMaxFileRows)) {
    rows.push_back(row_of({code_span(path), (is_new ? term::kCreated : term::kModified).in(language),
                           phrase(writes == 1 ? kOneEdit : kEdits, language, writes)}));
  }
  if (facts.files.size() > rows.size())
    rows.push_back(row_of({phrase(kMoreFiles, language, facts.files.size() - rows.size()), "", ""}));
  return rows;
}

std::string duration_of(const SessionFacts& facts, Language language) {
  const Time minutes = facts.began_at == 0 ? 0 : (facts.updated_at - facts.began_at + 59'999) / 60'000;
  return minutes < 60 ? phrase(kMinutes, language, minutes)
                      : phrase(kHours, language, minutes / 60, minutes % 60);
}

std::vector<std::string> status_lines(const SessionFacts& facts, Language language) {
  const std::size_t total = facts.todos ? facts.todos->size() : 0;
  std::vector<std::string> blockers;
  blockers.reserve(facts.failures.size());
  for (const SessionFacts::Failure& failure : facts.failures)
    blockers.push_back(failure_text(failure, language) +
                       (failure.error.empty() ? "" : ": " + code_span(failure.error)));
  if (blockers.empty() && facts.tool_calls() > 0) blockers.push_back(term::kNone.in(language));
  return bullets({{term::kProgress,
                   total > 0 ? phrase(kStepsDone, language, total - facts.open_todos().size(), total) : ""},
                  {term::kBlockers, fmt::to_string(fmt::join(blockers, "; "))}},
                 language);
}

std::vector<std::string> key_context_lines(const SessionFacts& facts, Language language) {
  const auto unless_active_task = [&](const std::string& prompt) {
    return prompt == active_task(facts, language) ? "" : escaped(prompt);
  };
  const std::string statistics = phrase(kStatistics, language, code_span(facts.session_id), facts.agent,
                                        duration_of(facts, language), facts.tool_calls(), facts.files.size());
  return bullets({{term::kFirstRequest, unless_active_task(facts.first_request)},
                  {term::kLastRequest,
                   facts.last_request == facts.first_request ? "" : unless_active_task(facts.last_request)},
                  {kSession, statistics}},
                 language);
}

std::vector<std::string> resume_lines(const SessionFacts& facts, Language language) {
  std::vector<std::string> lines{term::kLeadIn.in(language)};
  const auto add = [&](const Term& step, const std::string& value) {
    lines.push_back(fmt::format("{}. {}", lines.size(), phrase(step, language, value)));
  };
  std::vector<std::string> latest_files;
  for (const SessionFacts::ChangedFile& file : facts.files | std::views::take(3))
    latest_files.push_back(code_span(file.path));
  const std::vector<Todo> open = facts.open_todos();
  const auto in_progress = std::ranges::find(open, TodoStatus::InProgress, &Todo::status);

  if (!latest_files.empty()) add(kLookAt, fmt::to_string(fmt::join(latest_files, ", ")));
  if (!facts.failures.empty()) add(kRunAgain, code_span(facts.failures.front().command));
  if (!open.empty())
    add(kContinueWith, escaped(in_progress != open.end() ? in_progress->text : open.front().text));
  add(kReadExport, code_span("workspace-inspector export " + facts.session_id));
  return lines;
}

bool is_named_as_test(const std::string& path) {
  constexpr std::array kPatterns{"*/test/*", "*/tests/*",   "*/__tests__/*",
                                 "*/test_*", "*[._]test.*", "*[._]spec.*"};
  return std::ranges::any_of(
      kPatterns, [&](const char* pattern) { return matches_glob('/' + ascii_lowercase(path), pattern); });
}

std::vector<std::string> finished_task_lines(const SessionFacts& facts) {
  std::vector<std::string> lines;
  for (const Todo& todo : facts.todos.value_or(std::vector<Todo>())) {
    if (todo.status == TodoStatus::Done) lines.push_back("- " + escaped(todo.text));
  }
  return lines;
}

/// Lists the decisions that were made on the session's first day or later.
std::vector<std::string> decision_lines(const SessionFacts& facts, std::span<const Decision> decisions) {
  const std::string first_day = local_day(facts.began_at);
  std::vector<std::string> lines;
  for (const Decision& decision : decisions) {
    if (decision.day >= first_day)
      lines.push_back(fmt::format("- {} ([{}](../decisions.md))",
                                  escaped(facts.redactor.redacted(decision.title)), decision.day));
  }
  return lines;
}

std::vector<std::string> change_table(const SessionFacts& facts, Language language) {
  if (facts.files.empty()) return {};
  std::vector<std::string> lines = table_head(
      std::array{term::kFile, Term{"", "Change Type", "更改类型"}, Term{"", "Description", "描述"}},
      language);
  for (std::string& row : file_rows(facts, language)) lines.push_back(std::move(row));
  return lines;
}

}  // namespace

GeneratedSection generate_state_section(const Term& section, const SessionFacts& facts, Language language) {
  if (section.key == term::kStatus.key) return {status_lines(facts, language)};
  if (section.key == term::kSummary.key) return {summary_lines(facts, language)};
  if (section.key == term::kFiles.key)
    return {file_rows(facts, language),
            table_head(std::array{term::kFile, term::kFileStatus, term::kNotes}, language)};
  if (section.key == term::kNextSteps.key) return {next_step_lines(facts)};
  if (section.key == term::kKeyContext.key) return {key_context_lines(facts, language)};
  if (section.key == term::kResume.key) return {resume_lines(facts, language)};
  const std::string task = active_task(facts, language);
  return task.empty() ? GeneratedSection{} : GeneratedSection{{escaped(task)}};
}

std::string failure_text(const SessionFacts::Failure& failure, Language language) {
  return failure.exit_code ? phrase(kFailedWith, language, code_span(failure.command), *failure.exit_code)
                           : phrase(kWasStopped, language, code_span(failure.command));
}

std::string archive_stem(const std::string& day, std::string_view topic) {
  const std::string folded = fold_case(topic);
  std::string stem = day + '-';
  for (std::string_view rest = first_bytes(folded, kMaxSlugBytes); !rest.empty();) {
    if (const CodePoint point = take_code_point(rest); is_letter_or_digit(point)) {
      stem += point.utf8;
    } else if (!stem.ends_with('-')) {
      stem += '-';
    }
  }
  return stem.ends_with('-') ? stem.substr(0, stem.size() - 1) : stem;
}

std::string archive_entry(const SessionFacts& facts, std::span<const Decision> decisions,
                          const std::string& day, std::string_view topic, Language language) {
  const std::string subject = escaped(topic.empty() ? facts.title : facts.safe_excerpt(topic, 200));
  std::string text =
      fmt::format("# {}{}{}{}\n", language == Language::Chinese ? "会话归档：" : "Session Archive: ", day,
                  subject.empty() ? "" : " - ", subject);
  const auto add = [&](const Term& heading, const std::vector<std::string>& lines) {
    text += fmt::format("\n## {}\n", heading.in(language));
    for (const std::string& line : lines) text += line + '\n';
  };
  const auto figure = [&](const Term& label, const auto& value) {
    return "- " + label.label_for(fmt::to_string(value), language);
  };

  std::vector<std::string> summary = summary_lines(facts, language);
  if (!facts.first_request.empty()) summary.insert(summary.begin(), escaped(facts.first_request));
  std::vector<std::string> tests;
  for (const SessionFacts::ChangedFile& file : facts.files) {
    if (file.is_new && is_named_as_test(file.path)) tests.push_back("- " + code_span(file.path));
  }

  add({"", "Summary", "摘要"}, summary);
  add({"", "Tasks Completed", "完成的任务"}, finished_task_lines(facts));
  add({"", "Key Decisions", "关键决策"}, decision_lines(facts, decisions));
  add({"", "Code Changes", "代码更改"}, change_table(facts, language));
  add({"", "Tests Added", "添加的测试"}, tests);
  add({"", "Open Items Carried Forward", "继续进行的开放项目"}, next_step_lines(facts));
  add({"", "Session Stats", "会话统计"}, {figure({"", "Duration", "持续时间"}, duration_of(facts, language)),
                                          figure({"", "Tool calls", "工具调用"}, facts.tool_calls()),
                                          figure({"", "Files modified", "修改的文件"}, facts.files.size()),
                                          figure({"", "Tests added", "添加的测试"}, tests.size()),
                                          figure({"", "Session", "会话"}, code_span(facts.session_id))});
  return text;
}

}  // namespace wi::checkpoints
