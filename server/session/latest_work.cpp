#include "session/latest_work.h"

#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi {

void LatestWorkFold::apply(const Event& event) {
  constexpr std::size_t kEndingBytes = 360;
  constexpr std::size_t kMessageGraphemes = 240;
  std::visit(Overloaded{
                 [&](const event::TurnStarted&) { turn_began_at = event.time.value_or(0); },
                 [&](const event::Prompt&) { *this = {.turn_began_at = turn_began_at}; },
                 [&](const event::Reply& reply) {
                   stopped_by_limit_at.reset();
                   const std::string_view text = trim(reply.text);
                   if (text.empty()) return;
                   is_reply_cut = text.size() > kEndingBytes;
                   reply_ending =
                       text.substr(is_reply_cut ? first_bytes(text, text.size() - kEndingBytes).size() : 0);
                 },
                 [&](const event::TurnEnded& ended) {
                   if (!ended.is_at_usage_limit) return;
                   stopped_by_limit_at = event.time;
                   limit_message = excerpt(ended.error, kMessageGraphemes);
                 },
                 [&](const event::Cleared&) { *this = {}; },
                 [&](const event::InheritanceEnded&) { stopped_by_limit_at.reset(); },
                 [](const auto&) {},
             },
             event.what);
}

}  // namespace wi
