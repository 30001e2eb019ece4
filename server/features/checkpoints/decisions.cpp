#include "features/checkpoints/decisions.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/text/text.h"

namespace wi::checkpoints {
namespace {

std::optional<Decision> decision_in(const Section& section) {
  const std::string_view heading =
      trim(std::string_view(section.title).substr(section.title.starts_with('[') ? 1 : 0));
  if (!starts_with_day(heading)) return std::nullopt;
  const std::size_t title = std::min(heading.find_first_not_of("] :-", 10), heading.size());
  Decision decision{std::string(heading.substr(0, 10)), std::string(heading.substr(title))};
  for (const ParsedLine& parsed : section.parsed_lines(term::kDecisionLabels)) {
    if (parsed.label != nullptr || decision.fields.empty()) decision.fields.push_back({parsed.label});
    if (!parsed.text.empty()) decision.fields.back().values.push_back(parsed.text);
  }
  return decision;
}

}  // namespace

std::string Decision::outcome() const {
  for (const std::string_view key : {"decision", "choice"}) {
    for (const Field& field : fields) {
      if (field.label != nullptr && field.label->key == key && !field.values.empty() &&
          field.values.front() != title)
        return field.values.front();
    }
  }
  return "";
}

std::vector<Decision> decisions_in(std::string_view bytes) {
  std::vector<Decision> decisions;
  for (const Document document(bytes); const Section& section : document.sections | std::views::reverse) {
    if (std::optional<Decision> decision = decision_in(section)) decisions.push_back(std::move(*decision));
  }
  std::ranges::stable_sort(decisions, std::greater(), &Decision::day);
  return decisions;
}

std::optional<Language> language_of_decisions(std::string_view bytes) {
  return Document(bytes).language(term::kDecisionsTitle, {});
}

std::string decisions_starter(Language language) {
  return fmt::format("# {}\n", term::kDecisionsTitle.in(language));
}

std::string with_decision(std::string_view bytes, const Decision& decision, Language language) {
  Document document(bytes);
  if (document.is_blank()) document.append(1, term::kDecisionsTitle.in(language));
  Section& last = document.sections.back();
  const auto last_text_line = std::ranges::find_if_not(last.body | std::views::reverse, &Line::is_blank);
  const bool ends_with_rule = last_text_line != last.body.rend() && trim(last_text_line->text) == "---";
  if (decision_in(last) && !ends_with_rule) {
    last.end_with_blank_line();
    last.body.push_back({"---"});
  }

  std::vector<Line>& body =
      document.append(2, fmt::format("[{}] {}", decision.day, escaped(decision.title))).body;
  for (const auto& [label, values] : decision.fields) {
    const bool is_list = values.size() > 1 || label->key == term::kOptions.key;
    body.push_back({label->label_for(is_list ? "" : escaped(values.front()), language)});
    for (std::size_t index = 0; is_list && index < values.size(); ++index)
      body.push_back({fmt::format("{}. {}", index + 1, escaped(values[index]))});
    body.emplace_back();
  }
  body.pop_back();
  return document.bytes();
}

}  // namespace wi::checkpoints
