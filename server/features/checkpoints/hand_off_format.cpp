#include "features/checkpoints/hand_off_format.h"

#include <algorithm>

#include "base/text/text.h"
#include "features/checkpoints/markdown.h"

namespace wi::checkpoints {
namespace {

constexpr std::array kHeadings{term::kRequests, term::kUsersNotes, term::kActiveTask, term::kNextSteps,
                               term::kLastFailure, term::kChangedFiles, term::kOpenQuestion, term::kDoneSteps,
                               term::kRecentDecisions, term::kLandmarksTitle, term::kProjectTodos,
                               term::kAgentsReply, term::kAgentsSummary, term::kReadMore,
                               // Release 0.1 wrote these too.
                               term::kStatus, term::kKeyContext, term::kFiles, term::kSummary, term::kResume};
constexpr Term kEndInRelease01{"", "There is more in _project_specs/session/.",
                               "更多内容见 _project_specs/session/。"};

bool is_term(const Term& term, std::string_view text) {
  return text == term.english || text == term.chinese;
}

const Term* heading_in(std::string_view line) {
  if (!line.starts_with("## ")) return nullptr;
  const auto* const found =
      std::ranges::find_if(kHeadings, [&](const Term& each) { return is_term(each, trim(line.substr(3))); });
  return found == kHeadings.end() ? nullptr : found;
}

/// Returns the length of the marker that `line` starts with if it begins a request, such as "[12] ", or 0.
std::size_t request_marker_in(std::string_view line) {
  const std::size_t end = line.find_first_not_of("0123456789", 1);
  return line.starts_with('[') && end > 1 && end < line.size() && line.substr(end).starts_with("] ") ? end + 2
                                                                                                     : 0;
}

/// Returns the length of the last line's text that `line` starts with, or 0. People may type on after it.
std::size_t end_marker_in(std::string_view line) {
  for (const Term& end : {term::kHandOffEnd, kEndInRelease01}) {
    for (const std::string_view text : {end.english, end.chinese}) {
      if (line.starts_with(text)) return text.size();
    }
  }
  return 0;
}

void add_line(std::string& text, std::string_view line) {
  text.append(line) += '\n';
}

void add_session_ids(std::string_view line, std::vector<std::string>& ids) {
  constexpr std::string_view kExport = " export ";
  if (const std::size_t at = line.find(kExport); at != std::string_view::npos) {
    const std::string_view rest = line.substr(at + kExport.size());
    ids.emplace_back(rest.substr(0, rest.find_first_of(" `")));
    std::erase(ids.back(), '\'');
  } else if (const ParsedLine parsed = ParsedLine::parse(line, {&term::kEarlierSessions, 1});
             parsed.label != nullptr) {
    for (const std::string_view id : split(parsed.text, ' ')) ids.emplace_back(id);
  }
}

}  // namespace

std::string kept_apart_from_layout(std::string_view text) {
  std::string safe;
  for (const std::string_view line : lines_of(text)) {
    if (!safe.empty()) safe += '\n';
    if (heading_in(line) != nullptr || request_marker_in(line) > 0 || end_marker_in(line) > 0) safe += ' ';
    safe += line;
  }
  return safe;
}

ReceivedHandOff::ReceivedHandOff(std::string_view prompt) {
  if (find_hand_off(prompt) == std::string_view::npos) return;
  const Term* section = nullptr;
  bool is_inside = false;
  for (std::string_view line : lines_of(prompt)) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const std::size_t start = section == nullptr ? find_hand_off(line) : std::string_view::npos;
    if (start != std::string_view::npos) {
      is_inside = true;
      add_line(typed, line.substr(0, start));
    } else if (const std::size_t end = is_inside ? end_marker_in(line) : 0; end > 0) {
      is_inside = false;
      section = nullptr;
      add_line(typed, line.substr(end));
    } else if (const Term* const heading = is_inside ? heading_in(line) : nullptr) {
      section = heading;
    } else {
      take_line(section, line);
    }
  }
  for (std::string* text : {&typed, &notes, &task, &failure, &summary}) *text = trim(*text);
  for (std::string& request : requests) request = trim(request);
}

void ReceivedHandOff::take_line(const Term* section, std::string_view line) {
  const auto is = [&](const Term& heading) { return section->english == heading.english; };
  if (section == nullptr) return add_line(typed, line);
  if (is(term::kRequests)) {
    const std::size_t marker = request_marker_in(line);
    if (marker > 0 || requests.empty()) requests.emplace_back();
    return add_line(requests.back(), line.substr(marker));
  }
  if (is(term::kUsersNotes)) return add_line(notes, line);
  if (trim(line).empty() || line == kGap) return;

  const ParsedLine parsed = ParsedLine::parse(line, term::kRequestLabels);
  const bool is_quoted = line.starts_with('>');
  if (is(term::kActiveTask)) {
    add_line(task, line);
  } else if ((is(term::kNextSteps) || is(term::kDoneSteps)) && parsed.is_ticked) {
    steps.push_back(
        {.text = parsed.text, .status = *parsed.is_ticked ? TodoStatus::Done : TodoStatus::Pending});
  } else if (is(term::kNextSteps)) {
    add_line(notes, line);
  } else if ((is(term::kChangedFiles) || is(term::kFiles)) && parsed.is_item()) {
    file_lines.push_back(parsed.text);
  } else if (is(term::kLastFailure) && (failure.empty() || is_quoted)) {
    add_line(failure, is_quoted ? trim(line.substr(1)) : line);
  } else if (is(term::kAgentsSummary) && is_quoted) {
    add_line(summary, line.substr(line.starts_with("> ") ? 2 : 1));
  } else if (is(term::kKeyContext) && parsed.label != nullptr) {
    requests.push_back(parsed.text);
  } else if (is(term::kReadMore) || is(term::kResume)) {
    add_session_ids(line, session_ids);
  } else if (!is_quoted && (!parsed.is_item() || is(term::kAgentsReply) || is(term::kOpenQuestion))) {
    add_line(typed, line);
  }
}

std::string_view first_code_span(std::string_view line) {
  const std::size_t start = line.find('`');
  if (start == std::string_view::npos) return {};
  const std::string_view ticks = line.substr(start, line.find_first_not_of('`', start) - start);
  const std::string_view rest = line.substr(start + ticks.size());
  const std::size_t end = rest.find(ticks);
  return end == std::string_view::npos ? std::string_view() : trim(rest.substr(0, end));
}

}  // namespace wi::checkpoints
