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

constexpr Term kOpeningWords{"", "Continue the work of an earlier session, from these notes.",
                             "请根据以下笔记，继续上一个会话的工作。"};
constexpr Term kWhereMore{"", "There is more in _project_specs/session/.",
                          "更多内容见 _project_specs/session/。"};
constexpr Term kRecentDecisions{"", "Recent Decisions", "最近的决策"};
constexpr Term kProjectTodos{"", "Project To-dos", "项目待办"};
constexpr Term kGone{"", " (the file is gone)", "（文件已不存在）"};
constexpr std::size_t kDecisionsShown = 5;
constexpr std::size_t kLongestLineBytes = 4096;

/// In quarters of a token: one for an ASCII character, and four for any other.
std::int64_t weight_of(std::string_view text) {
  std::int64_t weight = 0;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    weight += byte < 0x80 ? 1 : (byte >= 0xC0 ? 4 : 0);
  }
  return weight;
}

struct Topic {
  std::string title;
  std::vector<std::string> lines;
  std::size_t taken = 0;

  std::string heading() const { return fmt::format("\n## {}\n", title); }
};

Topic topic_of(std::string title, std::span<const Note> notes, Language language) {
  Topic topic{std::move(title)};
  for (const Note& note : notes) {
    const bool is_lead_in =
        &note == notes.data() && notes.size() > 1 && (note.text.ends_with(':') || note.text.ends_with("："));
    if (note.is_ticked != true && !is_lead_in) topic.lines.push_back(note.plain(language));
  }
  return topic;
}

/// The most needed first.
std::vector<Topic> topics_in(const Contents& contents) {
  const Language language = contents.language;
  std::vector<Topic> topics;
  for (const Term& heading : {term::kActiveTask, term::kNextSteps, term::kStatus, term::kKeyContext,
                              term::kFiles, term::kSummary}) {
    topics.push_back(topic_of(heading.in(language), contents.notes_in(heading), language));
  }
  Topic decisions{kRecentDecisions.in(language)};
  for (const Decision& decision : contents.decisions | std::views::take(kDecisionsShown)) {
    decisions.lines.push_back(unescaped(fmt::format("- [{}] {}{}{}", decision.day, decision.title,
                                                    decision.gist().empty() ? "" : ": ", decision.gist())));
  }
  Topic landmarks{term::kLandmarksTitle.in(language)};
  for (const Landmark& each : contents.landmarks) {
    landmarks.lines.push_back(fmt::format("- `{}`{}: {}{}{}", each.location,
                                          each.is_missing ? kGone.in(language) : "", unescaped(each.purpose),
                                          each.notes.empty() ? "" : ", ", unescaped(each.notes)));
  }
  Topic todos{kProjectTodos.in(language)};
  for (const std::string& todo : contents.project_todos) todos.lines.push_back("- " + todo);
  topics.insert(topics.end(), {decisions, landmarks, todos});
  for (const Contents::Part& part : contents.parts) {
    if (part.heading == nullptr) topics.push_back(topic_of(part.title, part.notes, language));
  }
  topics.push_back(topic_of(term::kResume.in(language), contents.notes_in(term::kResume), language));
  return topics;
}

/// Takes a topic's next line if there is room. A line that is long for the room is cut, so that it starves no
/// other.
bool take_line(Topic& topic, std::int64_t& room) {
  constexpr std::int64_t kShortestCut = 40;
  if (topic.taken == topic.lines.size()) return false;
  const std::int64_t overhead = 1 + (topic.taken == 0 ? weight_of(topic.heading()) : 0);
  const std::int64_t allowed = std::min(room - overhead, std::max(room / 3, 3 * kShortestCut));
  std::string& line = topic.lines[topic.taken];
  if (weight_of(line) > allowed && allowed < kShortestCut) return false;

  std::string shown = redacted(first_bytes(line, kLongestLineBytes));
  if (line.size() > kLongestLineBytes || weight_of(shown) > allowed) {
    while (!shown.empty() && weight_of(shown) + weight_of("…") > allowed)
      shown.resize(first_bytes(shown, shown.size() * 9 / 10).size());
    shown += "…";
  }
  line = std::move(shown);
  room -= overhead + weight_of(line);
  ++topic.taken;
  return true;
}

}  // namespace

HandOff write_hand_off(const Contents& contents, std::int64_t budget) {
  std::vector<Topic> topics = topics_in(contents);
  HandOff hand_off{kOpeningWords.in(contents.language) + '\n'};
  const std::string ending = '\n' + kWhereMore.in(contents.language) + '\n';
  std::int64_t room = (4 * budget) - weight_of(hand_off.text) - weight_of(ending);

  // The first two may have half of the room. Then all take turns, a line at a time.
  const std::int64_t half = room / 2;
  for (Topic& topic : topics | std::views::take(2)) {
    while ((topic.taken == 0 || room > half) && take_line(topic, room)) {
    }
  }
  while (std::ranges::count_if(topics, [&](Topic& topic) { return take_line(topic, room); }) > 0) {
  }

  for (const Topic& topic : topics) {
    if (topic.taken > 0)
      hand_off.text +=
          fmt::format("{}{}\n", topic.heading(), fmt::join(std::span(topic.lines).first(topic.taken), "\n"));
    hand_off.omitted_lines += static_cast<std::int64_t>(topic.lines.size() - topic.taken);
  }
  hand_off.text += ending;
  hand_off.tokens = (weight_of(hand_off.text) + 3) / 4;
  return hand_off;
}

bool is_hand_off(std::string_view prompt) {
  return prompt.starts_with(kOpeningWords.english) || prompt.starts_with(kOpeningWords.chinese);
}

}  // namespace wi::checkpoints
