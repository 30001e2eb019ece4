#include "api/markdown_export.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "api/sessions.h"
#include "api/wording.h"
#include "base/markdown.h"

namespace wi::api {
namespace {

/// In UTC, so that an export is the same wherever it is made.
std::string time_text(Time time) {
  constexpr Time kEndOfYear9999 = 253402300799000;
  const std::chrono::sys_seconds moment(std::chrono::seconds(std::min(time, kEndOfYear9999) / 1000));
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", moment);
}

std::string joined(const std::vector<std::string>& facts) {
  return fmt::to_string(fmt::join(facts, " · "));
}

void write_tool(MarkdownWriter& page, const Part& part) {
  const ToolUse& use = *part.use;
  page.heading(3, fmt::format("Tool: {}", use.name.empty() ? "unknown" : use.name));
  std::vector<std::string> facts;
  if (use.is_nested) facts.emplace_back("Called by another tool");
  if (use.status != ToolStatus::Succeeded)
    facts.emplace_back(use.status == ToolStatus::Failed ? "Failed" : "No result");
  if (use.exit_code) facts.push_back(fmt::format("Exit code {}", *use.exit_code));
  if (use.milliseconds) facts.push_back(duration_text(*use.milliseconds));
  if (use.item_id) facts.push_back("≈" + counted(use.tokens, "token"));
  if (!facts.empty()) page.note(joined(facts));
  if (!part.arguments.text.empty()) page.code(part.arguments.text, "json");
  if (!part.text.text.empty()) page.code(part.text.text, "text");
}

void write_part(MarkdownWriter& page, const Part& part) {
  const auto as_typed = [&](std::string_view title) {
    page.heading(3, title);
    if (!part.text.text.empty()) page.code(part.text.text, "text");
  };
  switch (part.kind) {
    case PartKind::Prompt: as_typed("Prompt"); break;
    case PartKind::Injected: as_typed(part.source.empty() ? "Injected" : "Injected: " + part.source); break;
    case PartKind::Reasoning: as_typed("Reasoning"); break;
    case PartKind::Compaction: as_typed("Compaction"); break;
    case PartKind::Failure: as_typed("The turn failed"); break;
    case PartKind::Turn:
      page.heading(3, fmt::format("Turn {}, begun without a prompt", part.place.turn));
      break;
    case PartKind::Tool: write_tool(page, part); break;
    case PartKind::Reply:
      page.heading(3, "Reply");
      page.markdown(part.text.text);
      break;
  }
  if (part.attachments > 0) page.note(counted(part.attachments, "attachment") + ", not exported");
}

}  // namespace

std::string markdown_heading(const Session& session, const FamilyCost& cost) {
  const Summary& summary = session.summary;
  const AboutFold& about = summary.about;
  std::vector<std::string> facts{session.id};
  if (about.model) facts.push_back(*about.model);
  if (about.cwd) facts.push_back(*about.cwd);
  if (about.start && about.start->created_at) facts.push_back(time_text(*about.start->created_at));

  MarkdownWriter page;
  page.heading(1, title_of(session));
  page.paragraph(joined(facts));
  page.paragraph(joined({counted(summary.entry_count, "prompt"), counted(summary.tokens.total(), "token"),
                         bill_text(cost.total)}));
  if (const std::string omissions = omissions_text(cost); !omissions.empty()) page.note(omissions);
  for (const Warning& warning : session.warnings) page.note(warning.message);
  return page.text();
}

std::string markdown_passage(const Passage& passage, const OutlineEntry* entry, const Bill& bill) {
  if (passage.parts.empty()) return "";
  MarkdownWriter page;
  if (entry == nullptr) {
    page.heading(2, "Before the first prompt");
  } else {
    page.heading(2, fmt::format("Turn {}: {}", entry->turn, entry->summary));
    std::vector<std::string> facts{time_text(entry->time), counted(entry->tokens.total(), "token"),
                                   bill_text(bill)};
    if (entry->outcome != Outcome::Completed) facts.emplace_back(outcome_name(entry->outcome));
    page.note(joined(facts));
  }
  for (const Part& part : passage.parts) write_part(page, part);
  return '\n' + page.text();
}

}  // namespace wi::api
