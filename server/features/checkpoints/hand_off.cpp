#include "features/checkpoints/hand_off.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/calendar.h"
#include "base/text/text.h"
#include "features/checkpoints/budgeted_text.h"
#include "features/checkpoints/conversation.h"
#include "features/checkpoints/generated_text.h"
#include "features/checkpoints/hand_off_format.h"

namespace wi::checkpoints {
namespace {

constexpr Term kFileIsGone{"", " (the file is gone)", "（文件已不存在）"};
constexpr Term kLeftOut{"", "- Left out for lack of room: {}.\n", "- 因篇幅所限未列出：{}。\n"};
constexpr Term kWholeRequests{"", "{} of the user's requests", "用户的 {} 条要求"};
constexpr Term kPartsOfRequests{"", "parts of {} of the user's requests", "用户 {} 条要求的部分内容"};
constexpr Term kLinesUnder{"", "lines under {}", "{} 下的若干行"};
constexpr Term kReadConversation{"", "- {} prints the whole conversation.\n", "- {} 可输出完整对话。\n"};
constexpr Term kReadFiles{"", "- The saved notes are in _project_specs/session/.\n",
                          "- 保存的笔记在 _project_specs/session/ 中。\n"};

constexpr std::size_t kDecisionsShown = 5;
constexpr std::size_t kEarlierSessionsShown = 4;
/// This many lines of a list of facts are vital, and those after the tenth are only background.
constexpr std::size_t kVitalLines = 3;
constexpr std::size_t kFactLines = 10;

/// Holds what current-state.md contributes, with the edits that people have made to it.
struct StateLines {
  std::string task;
  std::vector<std::pair<std::string, bool>> steps;  ///< The flag is true for a person's own line.
  std::vector<std::string> files;
  std::vector<std::string> notes;  ///< Each holds what people have written in one section.
  // A save wrote the rest, which serves if the session's log is not at hand.
  std::vector<std::string> requests;
  std::string blockers;
  std::string summary;

  StateLines(const StateFile& state, const SessionFacts& facts, Language language) {
    for (const Section& section : state.document().sections) {
      const Term* const heading = term_named(section.title, term::kStateSections);
      const auto is = [&](const Term& other) { return heading != nullptr && heading->key == other.key; };
      std::string written;
      for (const Line* line : section.content_lines()) {
        const LineAuthor author = state.author_of(*line, heading, facts);
        const ParsedLine parsed =
            line->parsed(is(term::kStatus) ? std::span<const Term>(term::kStatusLabels)
                                           : std::span<const Term>(term::kRequestLabels));
        const bool is_persons = author == LineAuthor::Person;
        if (author == LineAuthor::OtherWork || is_time_line(*line) || parsed.is_ticked == true) continue;
        if (is(term::kActiveTask)) {
          task += (is_persons ? line->text : unescaped(line->text)) + '\n';
        } else if (is(term::kNextSteps)) {
          const bool is_step = parsed.is_item() && !line->text.starts_with(' ');
          steps.emplace_back(is_step ? parsed.plain(language) : line->text, is_persons);
        } else if (is(term::kFiles) && parsed.kind == ParsedLine::Kind::Row) {
          files.push_back(parsed.plain(language));
        } else if (is_persons && !parsed.is_starter_text()) {
          written += line->text + '\n';
        } else if (!is_persons) {
          take_generated(*heading, parsed, language);
        }
      }
      const bool has_title = section.level > 0 && !term::kStateTitle.matches(section.title);
      if (!written.empty())
        notes.push_back(has_title ? fmt::format("### {}\n{}", section.title, written) : written);
    }
  }

 private:
  void take_generated(const Term& heading, const ParsedLine& parsed, Language language) {
    if (heading.key == term::kSummary.key) summary += parsed.plain(language) + '\n';
    if (heading.key == term::kKeyContext.key && parsed.label != nullptr)
      requests.push_back(unescaped(parsed.text));
    if (parsed.label != nullptr && parsed.label->key == term::kBlockers.key && !parsed.is_starter_text())
      blockers = unescaped(parsed.text);
  }
};

std::string as_quotation(std::string_view text) {
  std::string quotation;
  for (const std::string_view line : lines_of(text)) {
    if (!trim(line).empty()) quotation.append("> ").append(line) += '\n';
  }
  return quotation;
}

std::vector<Passage> request_passages(const std::vector<std::string>& requests) {
  std::vector<Passage> passages;
  for (const std::string& request : requests) {
    const bool is_key = passages.empty() || passages.size() + 1 == requests.size();
    passages.push_back({fmt::format("[{}] ", passages.size() + 1), request,
                        is_key ? Importance::KeyRequest : Importance::Request, 0, /*is_request=*/true});
  }
  return passages;
}

/// Notes that came with an earlier hand-off are kept, unless the checkpoint still has all of their lines.
std::vector<Passage> note_passages(const std::vector<std::string>& notes, std::string_view received) {
  std::vector<Passage> passages;
  std::set<std::string_view> saved_lines{"", kGap};
  for (const std::string& note : notes) {
    passages.push_back({"", note, Importance::KeyRequest});
    for (const std::string_view line : lines_of(note)) saved_lines.insert(trim(line));
  }
  for (std::string_view rest = received; !rest.empty();) {
    const std::string_view note = rest.substr(0, rest.find("\n### "));
    rest.remove_prefix(std::min(note.size() + 1, rest.size()));
    if (!std::ranges::all_of(lines_of(note),
                             [&](std::string_view line) { return saved_lines.contains(trim(line)); }))
      passages.push_back({"", std::string(note), Importance::KeyRequest});
  }
  return passages;
}

Passage fact_passage(std::string text, std::size_t position) {
  return {"", std::move(text), position < kVitalLines ? Importance::VitalFact : Importance::Fact, position};
}

std::vector<Passage> step_passages(const StateLines& state) {
  std::vector<Passage> passages;
  for (const auto& [text, is_persons] : state.steps) {
    passages.push_back(fact_passage(text, passages.size()));
    if (is_persons)
      passages.back().importance =
          passages.size() <= kVitalLines ? Importance::KeyRequest : Importance::Request;
  }
  return passages;
}

std::vector<Passage> file_passages(const StateLines& state) {
  std::vector<Passage> passages;
  for (const std::string& line : state.files) {
    passages.push_back(fact_passage(line, passages.size()));
    if (passages.size() > kFactLines) passages.back().importance = Importance::Background;
  }
  return passages;
}

/// Returns the sections that list what was recorded on purpose.
std::vector<TextSection> record_sections(const Contents& saved, const SessionFacts& facts,
                                         Language language) {
  std::vector<TextSection> sections;
  const auto begin = [&](const Term& heading) { sections.push_back({heading.in(language)}); };
  const auto add = [&](std::string text) {
    std::vector<Passage>& passages = sections.back().passages;
    passages.push_back({"- ", std::move(text), Importance::Background, passages.size()});
  };
  begin(term::kDoneSteps);
  for (const Todo& todo : facts.todos.value_or(std::vector<Todo>())) {
    if (todo.status == TodoStatus::Done) add("[x] " + todo.text);
  }
  begin(term::kRecentDecisions);
  for (const Decision& decision : saved.decisions | std::views::take(kDecisionsShown)) {
    add(unescaped(fmt::format("[{}] {}{}{}", decision.day, decision.title,
                              decision.outcome().empty() ? "" : ": ", decision.outcome())));
  }
  begin(term::kLandmarksTitle);
  for (const Landmark& each : saved.landmarks) {
    add(fmt::format("`{}`{}: {}{}{}", each.location, each.is_missing ? kFileIsGone.in(language) : "",
                    unescaped(each.purpose), each.notes.empty() ? "" : ", ", unescaped(each.notes)));
  }
  begin(term::kProjectTodos);
  std::ranges::for_each(saved.project_todos, add);
  return sections;
}

std::vector<TextSection> sections_of(const HandOffSources& sources, const SessionFacts& facts,
                                     const Conversation& conversation) {
  const Language language = sources.language;
  const bool has_log = sources.family != nullptr;
  // Going through a save that is never written merges the log with people's edits in the one way.
  const StateLines state(
      has_log
          ? StateFile(
                StateFile(sources.saved.state).updated(facts, Tier::Full, {}, language, milliseconds_now()))
          : sources.saved.state,
      facts, language);
  const auto quoted = [&](std::string_view text, Importance importance) {
    return Passage{"", as_quotation(sources.redactor.redacted(text)), importance, 1};
  };
  const bool has_failure = !facts.failures.empty();
  const std::string error = has_failure && conversation.error_lines.empty() ? facts.failures.front().error
                                                                            : conversation.error_lines;

  std::vector<TextSection> sections{
      {term::kRequests.in(language), request_passages(has_log ? conversation.requests : state.requests)},
      {term::kUsersNotes.in(language), note_passages(state.notes, conversation.received_notes)},
      {term::kActiveTask.in(language), {{"", state.task, Importance::Task}}},
      {term::kNextSteps.in(language), step_passages(state)},
      {term::kLastFailure.in(language),
       {fact_passage(has_failure ? failure_text(facts.failures.front(), language) : state.blockers, 0),
        quoted(error, Importance::VitalFact)}},
      {term::kChangedFiles.in(language), file_passages(state)},
      {term::kOpenQuestion.in(language), {quoted(conversation.open_question, Importance::Fact)}}};
  for (TextSection& section : record_sections(sources.saved, facts, language))
    sections.push_back(std::move(section));
  sections.push_back(
      {term::kAgentsReply.in(language), {quoted(conversation.last_reply, Importance::Background)}});
  sections.push_back({term::kAgentsSummary.in(language),
                      {quoted(has_log ? conversation.summary : state.summary, Importance::Background)}});
  return sections;
}

std::string omissions_line(const Omissions& omissions, Language language) {
  std::vector<std::string> parts;
  if (omissions.requests > 0) parts.push_back(phrase(kWholeRequests, language, omissions.requests));
  if (omissions.shortened_requests > 0)
    parts.push_back(phrase(kPartsOfRequests, language, omissions.shortened_requests));
  if (!omissions.headings.empty())
    parts.push_back(
        phrase(kLinesUnder, language, fmt::format("\"{}\"", fmt::join(omissions.headings, "\", \""))));
  return parts.empty() ? "" : phrase(kLeftOut, language, fmt::to_string(fmt::join(parts, "; ")));
}

std::string where_to_read(const HandOffSources& sources, const SessionFacts& facts) {
  const Language language = sources.language;
  if (sources.family == nullptr) return kReadFiles.in(language);
  std::string text = phrase(kReadConversation, language, code_span(sources.export_command));
  if (!facts.earlier_session_ids.empty()) {
    const auto ids = facts.earlier_session_ids | std::views::take(kEarlierSessionsShown);
    text += "- " + term::kEarlierSessions.label_for(fmt::to_string(fmt::join(ids, " ")), language) + '\n';
  }
  return text;
}

}  // namespace

HandOff write_hand_off(HandOffSources sources, std::int64_t budget) {
  const Language language = sources.language;
  Redactor& redactor = sources.redactor;
  const Conversation conversation =
      sources.family != nullptr ? Conversation(sources.family->session, language) : Conversation();
  for (const std::string& request : conversation.requests) redactor.learn(request);
  for (const std::string* text :
       {&conversation.received_notes, &conversation.last_reply, &conversation.open_question,
        &conversation.summary, &conversation.error_lines})
    redactor.learn(*text);
  redactor.learn(sources.saved.state.document().bytes());
  const SessionFacts facts =
      sources.family != nullptr ? SessionFacts(*sources.family, redactor) : SessionFacts();
  if (sources.family != nullptr) redactor = facts.redactor;

  std::vector<TextSection> sections = sections_of(sources, facts, conversation);
  for (TextSection& section : sections) {
    for (Passage& passage : section.passages) {
      passage.text =
          kept_apart_from_layout(printable_lines(redactor.redacted(without_terminal_escapes(passage.text))));
    }
  }

  const std::string reading = where_to_read(sources, facts);
  const std::int64_t room =
      budget - estimate_tokens(term::kHandOffStart.in(language) + term::kHandOffEnd.in(language));
  const FittedText fitted = fit_to_budget(sections, budget, [&](const FittedText& body) {
    const std::string heading = "\n## " + term::kReadMore.in(language) + '\n';
    // A tiny budget is better spent on the work than on saying what is missing.
    std::string more = heading + omissions_line(body.omissions, language) + reading;
    if (2 * estimate_tokens(more) > room) more = heading + reading;
    if (2 * estimate_tokens(more) > room) more.clear();
    return fmt::format("{}\n{}{}\n{}\n", term::kHandOffStart.in(language), body.text, more,
                       term::kHandOffEnd.in(language));
  });
  const Omissions& omissions = fitted.omissions;
  return {fitted.text, estimate_tokens(fitted.text), omissions.lines, omissions.requests,
          omissions.shortened_requests};
}

}  // namespace wi::checkpoints
