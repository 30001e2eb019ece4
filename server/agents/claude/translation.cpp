#include "agents/claude/translation.h"

#include <algorithm>
#include <array>
#include <utility>

#include "agents/project_folders.h"
#include "agents/tool_arguments.h"
#include "base/stable_hash.h"
#include "base/text.h"

namespace wi::claude {
namespace {

constexpr std::int64_t kLongWindow = 1000000;

/// Text in a `user` line that no person typed as a prompt.
struct Injection {
  std::string_view start;
  const char* source;
  bool begins_turn;
};

constexpr std::array kInjections{
    Injection{"<command-", "command", true},
    Injection{"<local-command-", "command", false},
    Injection{"<bash-input>", "shell", true},
    Injection{"<bash-", "shell", false},
    Injection{"<task-notification>", "task-notification", true},
};

/// Without the standing words that come before and after it.
std::string_view summary_within(std::string_view message) {
  constexpr std::string_view kOpeningLabel = "\nSummary:";
  if (const std::size_t label = message.find(kOpeningLabel); label != std::string_view::npos)
    message.remove_prefix(label + kOpeningLabel.size());
  return trim(message.substr(0, message.find("\nIf you need specific details from before compaction")));
}

class Translation {
 public:
  Translation(Line& line, Depth depth, Conversation& conversation, std::vector<Event>& events)
      : line_(line),
        message_(line.message),
        depth_(depth),
        state_(conversation),
        out_(events, line.time, conversation.item_count) {}

  void user() {
    if (!message_.results.empty()) {
      results();
    } else if (line_.is_summary) {
      out_.emit(event::Compacted{std::string(summary_within(message_.said.text))});
      out_.inject(std::string(kSummarySource), std::move(message_.said));
    } else if (message_.said.text.starts_with("[Request interrupted")) {
      out_.emit(event::TurnEnded{Outcome::Interrupted});
    } else if (!inject_if_not_typed()) {
      start_turn();
      out_.prompt(std::move(line_.uuid), std::move(message_.said));
    }
  }

  void assistant() {
    if (message_.model == "<synthetic>") {  // the CLI's own words, with a usage of zeros
      if (line_.is_api_error) seem_to_end(Outcome::Failed, std::move(message_.said.text));
      return;
    }
    note_model();
    if (message_.id.empty() || message_.id != state_.reply_id) out_.emit(event::StepStarted{});
    sample(/*is_aside=*/false);

    // Old builds never give a reason for stopping, and new ones give it on every line of the reply.
    const bool is_last_word =
        !message_.said.text.empty() && message_.calls.empty() && message_.stop_reason != "tool_use";
    state_.outcome = Outcome::Completed;
    out_.reply({std::move(message_.said.text), std::move(message_.reasoning)});
    if (depth_ == Depth::Skim) message_.calls.clear();
    for (event::ToolCalled& called : message_.calls) out_.call(with_subject(std::move(called)));
    if (is_last_word)
      seem_to_end(message_.stop_reason == "max_tokens" ? Outcome::OutputLimit : Outcome::Completed);
  }

  void attachment() {
    // What is typed while a tool runs gets no `user` line.
    if (line_.is_queued_prompt && is_from_a_person()) {
      out_.prompt(std::move(line_.uuid), std::move(message_.said));
    } else {
      out_.inject(line_.subtype, std::move(message_.said));
    }
  }

  void system() {
    note_clear();
    if (line_.subtype == "turn_duration" && state_.outcome == Outcome::Completed)
      out_.emit(event::TurnEnded{});
    if (line_.subtype != "compact_boundary") return;

    const auto [is_automatic, tokens_before, tokens_after] = line_.compaction;
    out_.emit(event::ContextCleared{});
    if (tokens_after) out_.emit(event::ContextEstimated{*tokens_after});
    if (!is_automatic || !tokens_before) return;
    state_.compacts_at = tokens_before;
    announce_model();
  }

  void sample(bool is_aside) {
    if (!message_.id.empty()) state_.reply_id = message_.id;
    if (!message_.usage || message_.model == "<synthetic>") return;
    const CallKey key = stable_hash("claude " + (message_.id.empty() ? line_.uuid : message_.id));
    state_.replies.take({.tokens = *message_.usage,
                         .model = message_.model,
                         .key = key,
                         .hour_cache_writes = message_.hour_cache_writes,
                         .is_aside = is_aside},
                        out_);
  }

 private:
  bool is_from_a_person() const { return line_.origin.empty() || line_.origin == "human"; }

  bool inject_if_not_typed() {
    const std::string_view text = trim(message_.said.text);
    const auto* known =
        std::ranges::find_if(kInjections, [&](auto each) { return text.starts_with(each.start); });
    const bool is_known = known != kInjections.end();
    // A subagent's task is its prompt, whoever it is from.
    if (!is_known && !line_.is_meta && (is_from_a_person() || line_.is_sidechain)) return false;

    note_clear();
    if (!line_.is_meta && (!is_known || known->begins_turn)) start_turn();
    const std::string other_source = is_from_a_person() ? "reminder" : line_.origin;
    out_.inject(is_known ? known->source : other_source, std::move(message_.said));
    return true;
  }

  void results() {
    for (event::ToolReturned& returned : message_.results) {
      if (returned.is_error) returned.exit_code = exit_code_after("Exit code ", returned.text);
      returned.has_created_file = returned.text.starts_with("File created successfully");
      out_.result(std::move(returned));
    }
    out_.inject("reminder", std::move(message_.said));
  }

  void start_turn() {
    state_.outcome = Outcome::Completed;
    out_.emit(event::TurnStarted{});
  }

  void seem_to_end(Outcome outcome, std::string error = "") {
    state_.outcome = outcome;
    out_.emit(event::TurnEnded{outcome, std::move(error), /*is_certain=*/false});
  }

  void note_clear() {
    if (trim(message_.said.text).starts_with("<command-name>/clear</command-name>"))
      out_.emit(event::Cleared{});
  }

  void note_model() {
    const auto window = line_.requested_model.ends_with("[1m]") ? std::optional(kLongWindow) : std::nullopt;
    if (message_.model.empty() || (message_.model == state_.model && window == state_.window)) return;
    state_.model = message_.model;
    state_.window = window;
    state_.compacts_at.reset();
    announce_model();
  }

  void announce_model() { out_.emit(event::ModelChanged{state_.model, state_.window, state_.compacts_at}); }

  Line& line_;
  Message& message_;
  Depth depth_;
  Conversation& state_;
  Transcriber out_;
};

}  // namespace

void translate(Line line, bool is_aside, Depth depth, Conversation& conversation,
               std::vector<Event>& events) {
  Translation translation(line, depth, conversation, events);
  if (is_aside) {
    if (line.type == "assistant") translation.sample(/*is_aside=*/true);
    return;
  }
  if (line.type == "user") translation.user();
  if (line.type == "assistant") translation.assistant();
  if (line.type == "attachment") translation.attachment();
  if (line.type == "system") translation.system();
}

}  // namespace wi::claude
