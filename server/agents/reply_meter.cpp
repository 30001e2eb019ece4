#include "agents/reply_meter.h"

#include <algorithm>
#include <utility>

namespace wi {

void ReplyMeter::take(event::UsageSampled sample, Transcriber& out) {
  const CallKey key = sample.key;
  const std::int64_t output = sample.tokens.output;
  if (const auto known = std::ranges::lower_bound(seen, key); known == seen.end() || *known != key) {
    seen.insert(known, key);
    if (latest.size() > event::kRaisableCalls) latest.erase(latest.begin());
    latest.push_back({key, output});
  } else {
    const auto reply = std::ranges::find(latest, key, &Output::key);
    if (reply == latest.end() || output <= reply->tokens) return;
    const std::int64_t more = output - std::exchange(reply->tokens, output);
    if (key != latest.back().key) return out.emit(event::OutputRaised{key, more});
  }
  sample.call = {.step = std::ssize(seen)};
  sample.may_be_raised = true;
  out.emit(std::move(sample));
}

}  // namespace wi
