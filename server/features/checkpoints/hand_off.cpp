#include "features/checkpoints/hand_off.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "base/text/redaction.h"
#include "base/text/text.h"
#include "features/checkpoints/contents.h"

namespace wi::checkpoints {
namespace {

constexpr Term kFirstLine{"", "Continue the work of an earlier session, from these notes.",
                          "请根据以下笔记，继续上一个会话的工作。"};
constexpr Term kLastLine{"", "There is more in _project_specs/session/.",
                         "更多内容见 _project_specs/session/。"};
constexpr Term kRecentDecisions{"", "Recent Decisions", "最近的决策"};
constexpr Term kProjectTodos{"", "Project To-dos", "项目待办"};
constexpr Term kFileIsGone{"", " (the file is gone)", "（文件已不存在）"};
constexpr std::size_t kDecisionsShown = 5;
constexpr std::size_t kMaxLineBytes = 4096;

/// Estimates a size in quarters of a token: one for an ASCII character, and four for any other.
std::int64_t quarter_tokens(std::string_view text) {
  std::int64_t quarters = 0;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    quarters += byte < 0x80 ? 1 : (byte >= 0xC0 ? 4 : 0);
  }
  return quarters;
}

struct PromptSection {
  std::string title;
  std::vector<std::string> lines;
  /// This many of `lines`, from the first on, have fitted into the prompt.
  std::size_t taken = 0;

  std::string heading() const { return fmt::format("\n## {}\n", title); }
};

PromptSection prompt_section(std::string title, std::span<const ParsedLine> lines, Language language) {
  PromptSection section{std::move(title)};
  for (const ParsedLine& parsed : lines) {
    const bool is_lead_in = &parsed == lines.data() && lines.size() > 1 &&
                            (parsed.text.ends_with(':') || parsed.text.ends_with("："));
    if (parsed.is_ticked != true && !is_lead_in) section.lines.push_back(parsed.plain(language));
  }
  return section;
}

/// Returns the sections with the most important first.
std::vector<PromptSection> prompt_sections(const Contents& contents) {
  const Language language = contents.language;
  std::vector<PromptSection> sections;
  for (const Term& heading : {term::kActiveTask, term::kNextSteps, term::kStatus, term::kKeyContext,
                              term::kFiles, term::kSummary}) {
    sections.push_back(prompt_section(heading.in(language), contents.lines_in(heading), language));
  }
  PromptSection decisions{kRecentDecisions.in(language)};
  for (const Decision& decision : contents.decisions | std::views::take(kDecisionsShown)) {
    decisions.lines.push_back(
        unescaped(fmt::format("- [{}] {}{}{}", decision.day, decision.title,
                              decision.outcome().empty() ? "" : ": ", decision.outcome())));
  }
  PromptSection landmarks{term::kLandmarksTitle.in(language)};
  for (const Landmark& each : contents.landmarks) {
    landmarks.lines.push_back(
        fmt::format("- `{}`{}: {}{}{}", each.location, each.is_missing ? kFileIsGone.in(language) : "",
                    unescaped(each.purpose), each.notes.empty() ? "" : ", ", unescaped(each.notes)));
  }
  PromptSection todos{kProjectTodos.in(language)};
  for (const std::string& todo : contents.project_todos) todos.lines.push_back("- " + todo);
  sections.insert(sections.end(), {decisions, landmarks, todos});
  for (const Contents::StateSection& section : contents.state_sections) {
    if (section.heading == nullptr)
      sections.push_back(prompt_section(section.title, section.lines, language));
  }
  sections.push_back(prompt_section(term::kResume.in(language), contents.lines_in(term::kResume), language));
  return sections;
}

/// Takes a section's next line if there is room, which is counted in quarters of a token. A long line is
/// shortened, so that it leaves room for others.
bool take_line(PromptSection& section, std::int64_t& room) {
  constexpr std::int64_t kMinShortenedSize = 40;
  if (section.taken == section.lines.size()) return false;
  const std::int64_t overhead = 1 + (section.taken == 0 ? quarter_tokens(section.heading()) : 0);
  const std::int64_t allowed = std::min(room - overhead, std::max(room / 3, 3 * kMinShortenedSize));
  std::string& line = section.lines[section.taken];
  if (quarter_tokens(line) > allowed && allowed < kMinShortenedSize) return false;

  std::string shown = redacted(first_bytes(line, kMaxLineBytes));
  if (line.size() > kMaxLineBytes || quarter_tokens(shown) > allowed) {
    while (!shown.empty() && quarter_tokens(shown) + quarter_tokens("…") > allowed)
      shown.resize(first_bytes(shown, shown.size() * 9 / 10).size());
    shown += "…";
  }
  line = std::move(shown);
  room -= overhead + quarter_tokens(line);
  ++section.taken;
  return true;
}

}  // namespace

HandOff write_hand_off(const Contents& contents, std::int64_t budget) {
  std::vector<PromptSection> sections = prompt_sections(contents);
  HandOff hand_off{kFirstLine.in(contents.language) + '\n'};
  const std::string ending = '\n' + kLastLine.in(contents.language) + '\n';
  std::int64_t room = (4 * budget) - quarter_tokens(hand_off.text) - quarter_tokens(ending);

  // The task and the next steps may have half of the room. Then all sections take turns, a line at a time.
  const std::int64_t half = room / 2;
  for (PromptSection& section : sections | std::views::take(2)) {
    while ((section.taken == 0 || room > half) && take_line(section, room)) {
    }
  }
  while (std::ranges::count_if(sections, [&](PromptSection& section) { return take_line(section, room); }) >
         0) {
  }

  for (const PromptSection& section : sections) {
    if (section.taken > 0)
      hand_off.text += fmt::format("{}{}\n", section.heading(),
                                   fmt::join(std::span(section.lines).first(section.taken), "\n"));
    hand_off.omitted_lines += static_cast<std::int64_t>(section.lines.size() - section.taken);
  }
  hand_off.text += ending;
  hand_off.tokens = (quarter_tokens(hand_off.text) + 3) / 4;
  return hand_off;
}

bool is_hand_off(std::string_view prompt) {
  return prompt.starts_with(kFirstLine.english) || prompt.starts_with(kFirstLine.chinese);
}

}  // namespace wi::checkpoints
