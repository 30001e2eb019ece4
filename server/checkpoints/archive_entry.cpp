#include "checkpoints/archive_entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/calendar.h"
#include "base/code_point.h"
#include "base/glob.h"
#include "base/platform.h"
#include "base/redaction.h"
#include "base/text.h"
#include "checkpoints/wording.h"

namespace wi::checkpoints {
namespace {

constexpr std::size_t kLongestSlugBytes = 80;

bool is_named_as_test(const std::string& path) {
  constexpr std::array kPatterns{"*/test/*", "*/tests/*",   "*/__tests__/*",
                                 "*/test_*", "*[._]test.*", "*[._]spec.*"};
  return std::ranges::any_of(
      kPatterns, [&](const char* pattern) { return fits_glob('/' + ascii_lowercase(path), pattern); });
}

std::vector<std::string> finished_task_lines(const Facts& facts) {
  std::vector<std::string> lines;
  for (const Todo& todo : facts.todos.value_or(std::vector<Todo>())) {
    if (todo.status == TodoStatus::Done) lines.push_back("- " + escaped(todo.text));
  }
  return lines;
}

/// Those of the days that the session spans.
std::vector<std::string> decision_lines(const Facts& facts, std::span<const Decision> decisions) {
  const std::string first_day = local_day(facts.began_at);
  std::vector<std::string> lines;
  for (const Decision& decision : decisions) {
    if (decision.day >= first_day)
      lines.push_back(
          fmt::format("- {} ([{}](../decisions.md))", escaped(redacted(decision.title)), decision.day));
  }
  return lines;
}

std::vector<std::string> change_table(const Facts& facts, Language language) {
  if (facts.files.empty()) return {};
  std::vector<std::string> lines = table_head(
      std::array{term::kFile, Term{"", "Change Type", "更改类型"}, Term{"", "Description", "描述"}},
      language);
  for (std::string& row : file_rows(facts, language)) lines.push_back(std::move(row));
  return lines;
}

}  // namespace

std::string archive_stem(const std::string& day, std::string_view topic) {
  const std::string folded = fold_case(redacted(topic));
  std::string stem = day + '-';
  for (std::string_view rest = first_bytes(folded, kLongestSlugBytes); !rest.empty();) {
    if (const CodePoint point = take_code_point(rest); is_letter_or_digit(point)) {
      stem += point.utf8;
    } else if (!stem.ends_with('-')) {
      stem += '-';
    }
  }
  return stem.ends_with('-') ? stem.substr(0, stem.size() - 1) : stem;
}

std::string archive_entry(const Facts& facts, std::span<const Decision> decisions, const std::string& day,
                          std::string_view topic, Language language) {
  const std::string subject = escaped(topic.empty() ? facts.title : safe_excerpt(topic, 200));
  std::string text =
      fmt::format("# {}{}{}{}\n", language == Language::Chinese ? "会话归档：" : "Session Archive: ", day,
                  subject.empty() ? "" : " - ", subject);
  const auto add = [&](const Term& heading, const std::vector<std::string>& lines) {
    text += fmt::format("\n## {}\n", heading.in(language));
    for (const std::string& line : lines) text += line + '\n';
  };
  const auto figure = [&](const Term& label, const auto& value) {
    return "- " + label.labelling(fmt::to_string(value), language);
  };

  std::vector<std::string> summary = summary_lines(facts, language);
  if (!facts.first_prompt.empty()) summary.insert(summary.begin(), escaped(facts.first_prompt));
  std::vector<std::string> tests;
  for (const Facts::ChangedFile& file : facts.files) {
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
