#include "features/mcp/tool_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "agents/common/tool_arguments.h"
#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/changes/blame.h"
#include "features/changes/patch_output.h"
#include "features/files/preview.h"
#include "features/findings/report.h"
#include "features/findings/wording.h"
#include "features/limits/report.h"
#include "features/mcp/paging.h"
#include "features/search/search.h"
#include "features/sessions/entries.h"
#include "features/sessions/overview.h"
#include "features/usage/session_cost.h"
#include "history/replay/full_entries.h"

namespace wi::mcp {
namespace {

constexpr std::size_t kMostHits = 300;
constexpr std::size_t kExcerptGraphemes = 160;
constexpr std::size_t kDetailBytes = 600;

/// Holds what a tool works with. A tool has `redactor` learn each whole text of which it shows only a part.
struct Question {
  Service& service;
  const Caller& caller;
  const Parameters& arguments;
  Redactor& redactor;

  SessionFamily family(const ReadOptions& options) const {
    SessionFamily found = service.history()->family(caller.session_id(arguments.text("session")), options);
    require_readable(found.session);
    return found;
  }

  std::string heading_of(const Session& session) const {
    const bool is_guess = !arguments.text("session") && caller.is_own_session_guessed();
    return fmt::format("Session {} ({}){}: {}", session.id, session.agent->name(),
                       is_guess ? ", the latest here and so probably yours" : "",
                       without_cut_secret(title_of(session)));
  }

  bool is_secret_file(const std::string& path) const {
    return files::is_secret(path, "", service.config()->settings.secret_files);
  }

  bool names_secret_file(const EntryPart& call) const {
    const std::optional<NamedTargets> targets = targets_in_arguments(call.use->name, call.arguments.text);
    return targets &&
           std::ranges::any_of(targets->paths, [&](const std::string& path) { return is_secret_file(path); });
  }

  std::string excerpt_of(std::string_view text) const {
    const std::string whole = redactor.redacted(text);
    const std::string start = excerpt(whole, kExcerptGraphemes);
    return start == on_one_line(whole) ? start : start + "…";
  }
};

std::string entry_name(std::int64_t entry) {
  if (entry == kBeforeFirstPrompt) return "before the first prompt";
  return fmt::format("entry {}{}", entry, is_undone_entry(entry) ? " (undone)" : "");
}

Answer answer_search(const Question& question) {
  Parameters parameters = question.arguments;
  parameters.set("q", *parameters.text("query"));
  parameters.set("syntax", "true");
  parameters.set("limit", std::to_string(kMostHits));
  const search::SearchResult result = search::search_sessions(
      question.service, parameters,
      {[&](const SessionMetadata& session) { return question.caller.may_see(session); },
       [&](const EntryPart& call) { return question.names_secret_file(call); },
       [&](const std::string& path) { return question.is_secret_file(path); }, &question.redactor});

  Answer answer{fmt::format("{} {}, the best first.", counted(static_cast<std::int64_t>(result.total), "hit"),
                            question.caller.scope_text())};
  if (result.total > 0) answer.heading += " The tool `entry` reads one in full.";
  if (result.total == 0 && !parameters.flag("tools", false))
    answer.body = "With tools: true, it also looks in tool calls.";
  for (const search::SearchHit& hit : result.hits) {
    answer.body +=
        fmt::format("session {}{} · {} · {} · {}\n  {}\n", hit.log->id,
                    hit.place ? ", " + entry_name(hit.place->entry) : "", local_time(hit.time),
                    search::kind_of(hit), without_cut_secret(hit.log->title),
                    hit.snippet.highlights.empty() ? without_cut_secret(hit.snippet.text) : hit.snippet.text);
  }
  if (result.total > kMostHits) answer.body += "The other hits are left out. Add words, or give `since`.";
  return answer;
}

Answer answer_sessions(const Question& question) {
  std::vector<const IndexedLog*> logs = question.caller.sessions();
  std::erase_if(logs, [](const IndexedLog* log) { return log->is_subagent || log->is_blank; });
  std::ranges::sort(logs, std::greater(), [](const IndexedLog* log) {
    return std::pair(plausible_time(log->updated_at, log->status), log->id);
  });
  Answer answer{fmt::format("{} {}, the latest first.", counted(std::ssize(logs), "session"),
                            question.caller.scope_text())};
  for (const IndexedLog* log : logs) {
    answer.body +=
        fmt::format("{} · {} · {} · {} · {}\n", log->id, log->agent, project_name(log->project_folder),
                    local_time(log->updated_at), without_cut_secret(log->title));
  }
  return answer;
}

Answer answer_outline(const Question& question) {
  const Session session = question.family({.outline = Page::everything()}).session;
  // The index has only the start of each prompt, where a secret may be cut beyond recognition.
  std::map<std::int64_t, std::pair<std::string, std::string>> prompts_and_replies;
  read_messages(OpenLog(*session.agent, session.log), session.summary.undone_lines, nullptr,
                [&](const FullEntry& entry) {
                  auto& [prompt, reply] = prompts_and_replies[entry.entry];
                  for (const EntryPart& part : entry.parts) {
                    question.redactor.learn(part.text.text);
                    if (part.kind == PartKind::Prompt) prompt = question.excerpt_of(part.text.text);
                    if (part.kind == PartKind::Reply) reply = question.excerpt_of(part.text.text);
                  }
                });

  Answer answer{
      fmt::format("{}\n{}, each with the start of its last reply. The tool `entry` reads one in full.",
                  question.heading_of(session), counted(session.summary.entry_count, "prompt"))};
  for (const OutlineEntry& entry : session.records.entries) {
    const auto& [prompt, reply] = prompts_and_replies[entry.index];
    answer.body += fmt::format(
        "{} · {} · {} · {}{}\n  > {}\n", entry_name(entry.index), local_time(entry.time),
        sessions::outcome_name(entry.outcome), counted(entry.tool_count, "tool call"),
        entry.failed_tool_count > 0 ? fmt::format(", {} failed", entry.failed_tool_count) : "", prompt);
    if (!reply.empty()) answer.body += fmt::format("  {}\n", reply);
  }
  return answer;
}

std::string part_text(const Question& question, const EntryPart& part, std::size_t index, bool is_whole) {
  const auto shown = [&](const std::string& text) {
    std::string redacted = question.redactor.redacted(without_terminal_escapes(text));
    const bool is_message =
        part.kind == PartKind::Prompt || part.kind == PartKind::Reply || part.kind == PartKind::Answer;
    if (is_whole || is_message || redacted.size() <= kDetailBytes) return redacted;
    return fmt::format("{}… [{} in all; part: {} gives it]", first_bytes(redacted, kDetailBytes),
                       size_text(redacted.size()), index);
  };
  if (!part.use)
    return fmt::format("[{}] {}\n{}\n\n", index, sessions::part_kind_name(part.kind), shown(part.text.text));
  const std::string heading =
      fmt::format("[{}] tool {}{}", index, part.use->name, part.use->has_failed() ? ", failed" : "");
  if (question.names_secret_file(part))
    return heading + "\nIt is about a secret file, so its text is left out.\n\n";
  return fmt::format("{}\n{}\n→ {}\n\n", heading, trim(shown(texts_in_arguments(part.arguments.text))),
                     shown(part.text.text));
}

Answer answer_entry(const Question& question) {
  const Session session =
      question.family({.outline = Page::everything(), .undone = Page::everything()}).session;
  const std::int64_t index = entry_parameter(question.arguments, session.summary).value();
  const std::vector<OutlineEntry>& entries =
      is_undone_entry(index) ? session.records.undone_entries : session.records.entries;
  const auto entry = std::ranges::find(entries, index, &OutlineEntry::index);
  const FullEntry full_entry =
      read_full_entry(*session.agent, session.log, session.summary.undone_lines,
                      entry != entries.end() ? &*entry : nullptr, [](std::size_t) { return true; });
  for (const EntryPart& part : full_entry.parts) {
    question.redactor.learn(part.text.text);
    question.redactor.learn(texts_in_arguments(part.arguments.text));
  }

  Answer answer{fmt::format("{}\n{} of {}, counted from 0.", question.heading_of(session), entry_name(index),
                            session.summary.entry_count)};
  const bool wants_one = question.arguments.text("part").has_value();
  const std::size_t wanted = question.arguments.count("part", 0);
  if (wants_one && wanted >= full_entry.parts.size())
    throw bad_parameter("part", fmt::format("below {}", full_entry.parts.size()), std::to_string(wanted));
  for (std::size_t part = 0; part < full_entry.parts.size(); ++part) {
    if (!wants_one || part == wanted)
      answer.body += part_text(question, full_entry.parts[part], part, wants_one);
  }
  return answer;
}

/// A diff's signs would hide a secret that is recognised at the start of its line.
void learn_hunks(Redactor& redactor, std::span<const DiffHunk> hunks) {
  for (const DiffHunk& hunk : hunks) {
    std::string text;
    for (const std::string& line : hunk.lines)
      text.append(line, std::min<std::size_t>(1, line.size())) += '\n';
    redactor.learn(text);
  }
}

Answer answer_changes(const Question& question) {
  const SessionFamily family = question.family(changes::kForChanges);
  changes::SessionChanges all(question.service, family, changes::SessionChanges::Secrets::Skip);
  const std::optional<std::int64_t> entry = entry_parameter(question.arguments, family.session.summary);
  const auto name_of = [&](const std::optional<std::string>& path) {
    return path ? std::optional(all.workspace.name_of(*path)) : std::nullopt;
  };
  const std::vector<changes::ChangedFile> changed = all.select(entry, question.arguments.all("file"));

  Answer answer{fmt::format(
      "{}\nThe net change of {}{}. It also ran {}, and no log says what a command changed.",
      question.heading_of(family.session), counted(std::ssize(changed), "file"),
      entry ? " in " + entry_name(*entry) : "", counted(changes::count_commands(family, entry), "command"))};
  std::string patches;
  for (const changes::ChangedFile& file : changed) {
    const std::string name = all.workspace.name_of(file.path());
    answer.body += fmt::format("{}: {}\n", changes::status_name(file.change), name);
    for (const Warning& warning : changes::warnings_about(file, name))
      answer.body += fmt::format("  {}\n", warning.message);
    if (question.is_secret_file(file.path())) {
      answer.body += "  It is a secret file, so its diff is left out.\n";
      continue;
    }
    learn_hunks(question.redactor, file.change.hunks);
    patches += changes::patch_for_terminal(
        {name_of(file.change.old_path), name_of(file.change.new_path), file.change.hunks}, {});
  }
  answer.body += '\n' + patches;
  return answer;
}

Answer answer_blame(const Question& question) {
  const Path path =
      resolved_path(platform::absolute_path(*question.arguments.text("file"), question.caller.folder()));
  if (!question.caller.may_see(path))
    throw Error(ErrorKind::Forbidden, "forbidden",
                fmt::format("That file is not {}.", question.caller.scope_text()));
  Parameters parameters = question.arguments;
  parameters.set("path", path);
  const changes::Blame blame = changes::blame_allowed_file(question.service, parameters);

  const auto author_of = [&](const changes::BlamedLine& line) -> std::string {
    if (!line.edit) return "no log explains it";
    const changes::SessionEdit& edit = blame.edits[*line.edit];
    const SessionMetadata& session = blame.sessions.at(edit.session_id);
    if (!question.caller.may_see(session)) return "a session of another project";
    return fmt::format("session {}, {} · {} · {} · > {}", edit.session_id, entry_name(edit.place.entry),
                       session.agent, local_time(edit.time), without_cut_secret(edit.entry.summary));
  };
  Answer answer{fmt::format("The edit that last wrote each line of {}. The tool `entry` gives the reasoning.",
                            blame.path)};
  for (auto first = blame.lines.begin(); first != blame.lines.end();) {
    const std::string author = author_of(*first);
    const auto end =
        std::find_if(first, blame.lines.end(), [&](const auto& line) { return author_of(line) != author; });
    answer.body += end - first == 1
                       ? fmt::format("line {}: {}\n", first->number, author)
                       : fmt::format("lines {}-{}: {}\n", first->number, std::prev(end)->number, author);
    first = end;
  }
  return answer;
}

Answer answer_findings(const Question& question) {
  SessionFamily family = question.family(findings::kForFindings);
  // An error may quote the file.
  const auto drop_secret_errors = [&](Session& session) {
    for (ToolUse& use : session.records.tool_uses) {
      if (!use.error.empty() && question.is_secret_file(use.file)) use.error.clear();
    }
  };
  drop_secret_errors(family.session);
  std::ranges::for_each(family.subagents, drop_secret_errors);
  findings::FindingsReport report = findings::report_session(question.service, family);
  Answer answer{fmt::format("{}\n{}, loops first and then the costliest.",
                            question.heading_of(family.session),
                            counted(std::ssize(report.findings), "finding"))};
  for (findings::Finding& finding : report.findings) {
    finding.subject = without_cut_secret(question.redactor.redacted(finding.subject));
    answer.body +=
        fmt::format("{}\n  session {}, {} · {} tokens · {}\n", findings::message_of(finding),
                    finding.session_id, entry_name(finding.occurrences.front().place.entry),
                    compact_count(finding.waste.tokens), dollars_text(finding.waste.known_dollars(), {}));
    if (!finding.evidence.empty()) answer.body += fmt::format("  {}\n", without_cut_secret(finding.evidence));
    answer.body += fmt::format("  Advice for the user: {}\n", findings::advice_for(finding));
  }
  return answer;
}

std::string context_lines(const ContextFigures& context) {
  if (!context.projected_tokens) return "Context: not known until a model call is logged.\n";
  std::string text = fmt::format("Context: ≈{} tokens", with_separators(*context.projected_tokens));
  if (const std::optional<double> percent = context.percent()) {
    text += fmt::format(", {:.0f}% of {}{}", *percent, with_separators(context.window.value_or(0)),
                        context.is_window_assumed ? " (assumed from the model)" : "");
  }
  if (context.forecast)
    text += fmt::format(". Compaction in ≈{}", counted(context.forecast->turns_left, "turn"));
  return text + ".\n";
}

Answer answer_status(const Question& question) {
  const SessionFamily family = question.family(usage::kForCost);
  const Session& session = family.session;
  const usage::FamilyCost cost(family, question.service.prices());
  Answer answer{question.heading_of(session), context_lines(session.summary.context)};
  answer.body += fmt::format("Cost so far, with subagents: {} for {}.\n", bill_text(cost.total, {}),
                             counted(cost.total.calls, "model call"));

  plan_limits::LimitsReport limits =
      plan_limits::report_limits(question.service, {{{"session", session.id}}});
  std::erase_if(limits.windows, [&](const auto& window) { return window.agent != session.agent->name(); });
  for (const plan_limits::PlanWindow& window : limits.windows) {
    answer.body +=
        fmt::format("Plan limit, {}: {:.0f}% used as of {}{}.\n", plan_limits::window_label(window.minutes),
                    window.used_percent, local_time(window.seen_at),
                    window.resets_at ? ", resets " + local_time(*window.resets_at) : "");
  }
  for (const plan_limits::BudgetStatus& status : limits.budgets) {
    answer.body += fmt::format("Budget for the {}: {} of {} spent, resets {}.\n", status.budget.period_name(),
                               amount_text(status.spent.priced_dollars, {}),
                               amount_text(status.budget.dollars, {}), local_time(status.end));
  }
  if (limits.windows.empty() && limits.budgets.empty()) answer.body += "No plan limit or budget is known.\n";
  return answer;
}

}  // namespace

std::vector<Tool> all_tools(Service& service, const Grant& grant) {
  using enum Argument::Type;
  const auto tool = [&](std::string_view name, std::string_view description, std::vector<Argument> arguments,
                        Answer (*answer)(const Question&)) {
    arguments.push_back({"page", Integer, "From 1"});
    arguments.push_back({"maxTokens", Integer, "A page's size; 3000 by default"});
    return Tool{name, description, std::move(arguments), [&service, &grant, answer](const ToolCall& call) {
                  const Caller caller(service, grant, call);
                  Redactor redactor = service.config()->settings.redactor();
                  const Answer whole = answer({service, caller, call.arguments, redactor});
                  return page_of(whole, redactor, call.arguments);
                }};
  };
  constexpr Argument kSession{"session", String, "An id, or its start or end. By default your own session"};
  return {
      tool("search",
           "Find what was said or done in this project's sessions, of any coding agent, even before a "
           "compaction.",
           {{"query", String, R"(Words that must all occur. Also "a phrase", /regex/, file:GLOB and failed:)",
             true},
            {"tools", Boolean, "Also look in tool calls and their output"},
            {"since", String, "A date or an age, such as 2026-03-01 or 7d"}},
           answer_search),
      tool("sessions", "List this project's sessions, the latest first.", {}, answer_sessions),
      tool("outline", "List a session's prompts, with how each turn ended.", {kSession}, answer_outline),
      tool("entry", "Read one prompt with its replies, reasoning and tool calls.",
           {kSession,
            {"entry", Integer, "Its index, from 0", true},
            {"part", Integer, "Only this part, uncut"}},
           answer_entry),
      tool("changes", "Show the diff of what a session, or one of its turns, edited.",
           {kSession, {"entry", Integer, "Only this turn"}, {"file", String, "Only this file"}},
           answer_changes),
      tool("blame", "Say which session and prompt last wrote each line of a file.",
           {{"file", String, "Its path", true}, {"line", Integer, "Only this line, from 1"}}, answer_blame),
      tool("findings", "Name a session's costliest problems, such as loops and commands that keep failing.",
           {kSession}, answer_findings),
      tool(
          "status",
          "Say how full your context is, what the session has cost, and how near its limits and budgets are.",
          {kSession}, answer_status),
  };
}

}  // namespace wi::mcp
