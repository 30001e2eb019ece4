#include "session/calls.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::size_t kModelGraphemes = 200;

/// Stores `digest`, and returns true if it replaced a different one.
bool replace_digest(std::optional<Digest>& known, Digest digest) {
  return std::exchange(known, digest).value_or(digest) != digest;
}

std::string model_name_or(const std::optional<std::string>& model, const std::string& fallback) {
  return model ? excerpt(*model, kModelGraphemes) : fallback;
}

}  // namespace

void CallsFold::apply(const Event& event, const Place& place, bool is_in_entry) {
  const Time time = event.time.value_or(0);
  const CallPurpose purpose = is_in_entry ? CallPurpose::Prompted : CallPurpose::Unprompted;
  std::visit(
      Overloaded{
          [&](const event::UsageSampled& sampled) {
            sample(sampled, {.place = place,
                             .time = time,
                             .began_at = step_began_at.value_or(time),
                             .purpose = sampled.is_inline_subagent ? CallPurpose::InlineSubagent : purpose});
          },
          [&](const event::UsageRaised& raised) {
            const auto call = std::ranges::find(raisable | std::views::reverse, raised.key, &ModelCall::key);
            if (call == raisable.rend()) return;
            call->tokens = call->tokens + raised.by;
            call->context_tokens += raised.by.prompt();
          },
          [&](const event::AdvisorConsulted& advisor) {
            finished.push_back({.index = count++,
                                .place = place,
                                .time = time,
                                .began_at = time,
                                .model = excerpt(advisor.model, kModelGraphemes),
                                .tokens = advisor.tokens,
                                .purpose = purpose,
                                .key = advisor.key,
                                .hour_cache_writes = advisor.hour_cache_writes,
                                .billing = {advisor.modes},
                                .context_tokens = advisor.tokens.prompt(),
                                .is_advisor = true});
          },
          [&](const event::WebSearched& searched) {
            if (open)
              open->billing.web_searches =
                  BillingFacts::count_of(open->billing.web_searches + searched.count);
          },
          [&](const event::StepStarted&) { step_began_at = event.time; },
          [&](const event::CallRetried& retried) {
            if (is_open(retried.call)) close();
          },
          [&](const event::Compacted& compacted) {
            changes.compaction = true;
            if (compacted.is_by_last_call && open) open->purpose = CallPurpose::Compaction;
            if (!compacted.tokens) return;
            finished.push_back({.index = count++,
                                .place = place,
                                .time = time,
                                .began_at = time,
                                .model = model_name_or(compacted.model, model),
                                .tokens = *compacted.tokens,
                                .purpose = CallPurpose::Compaction,
                                .key = compacted.key,
                                .context_tokens = compacted.tokens->prompt()});
          },
          [&](const event::ModelChanged& change) { model = model_name_or(change.model, ""); },
          [&](const event::PreambleChanged& change) {
            changes.tools |= replace_digest(tools_digest, change.tools_digest);
            if (change.system_digest)
              changes.system_prompt |= replace_digest(system_digest, *change.system_digest);
          },
          [&](const event::ContextAppended& appended) { track_system_prompt(appended.item); },
          [&](const event::ContextReplaced& replaced) {
            track_system_prompt(replaced.item);
            changes.pruning |= replaced.item.kind == ItemKind::ToolResult;
          },
          [&](const event::InheritanceEnded&) { inherited_count = count; },
          [](const auto&) {},
      },
      event.what);
}

std::vector<ModelCall> CallsFold::take_calls() {
  finished.insert(finished.end(), raisable.begin(), raisable.end());
  if (open) finished.push_back(*open);
  // A compaction's or an advisor's call is finished at once, and so can overtake the open one.
  std::ranges::sort(finished, {}, &ModelCall::index);
  return std::exchange(finished, {});
}

std::int64_t CallsFold::settled_count() const {
  if (!raisable.empty()) return raisable.front().index;
  return open ? open->index : count;
}

void CallsFold::sample(const event::UsageSampled& sampled, ModelCall call) {
  if (!is_open(sampled.call)) {
    close();
    if (sampled.tokens.total() == 0) return;  // The attempt failed before it cost anything.
    call.index = count++;
    open = std::move(call);
    open_id = sampled.call;
    open_call_output_may_grow = sampled.may_be_raised;
  }
  open->tokens = sampled.tokens;
  open->key = sampled.key;
  open->hour_cache_writes = sampled.hour_cache_writes;
  open->billing.modes = sampled.billing.modes;
  open->billing.extra_requests = sampled.billing.extra_requests;
  open->context_tokens = sampled.context_tokens();
  open->model = model_name_or(sampled.model, open->model.empty() ? model : open->model);
  if (sampled.is_inline_subagent) return;
  if (sampled.tokens.prompt() > 0 && changes != RequestChanges{}) open->changes = std::exchange(changes, {});
  open->changes.model = !last_called_model.empty() && open->model != last_called_model;
}

void CallsFold::track_system_prompt(const ContextItem& item) {
  if (item.kind == ItemKind::SystemPrompt)
    changes.system_prompt |= replace_digest(system_digest, item.digest);
}

bool CallsFold::is_open(const ModelCallId& call) const {
  return open && open_id == call;
}

void CallsFold::close() {
  if (!open) return;
  if (open->purpose != CallPurpose::InlineSubagent) last_called_model = open->model;
  (open_call_output_may_grow ? raisable : finished).push_back(*std::exchange(open, std::nullopt));
  if (raisable.size() <= event::kRaisableCalls) return;
  finished.push_back(std::move(raisable.front()));
  raisable.erase(raisable.begin());
}

}  // namespace wi
