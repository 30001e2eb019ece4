#include "app/session_lookup.h"

#include <fmt/format.h>

#include "agents/registry.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

SessionFamily read_file(Service& service, const std::string& typed, const ReadOptions& options) {
  try {
    return History::read_file(platform::absolute_path(typed), options, service.context_window_of());
  } catch (const std::system_error& error) {
    const auto [code, message] = unreadable_log(error);
    throw Error(ErrorKind::NotFound, code, message);
  }
}

}  // namespace

SessionFamily find_session_or_log(Service& service, const std::string& typed, const ReadOptions& options) {
  if (is_ordinary_file(typed)) return read_file(service, typed, options);
  try {
    const std::shared_ptr<History> history = service.history();
    return history->family(history->complete_id(typed), options);
  } catch (const Error& error) {
    // An id can hold a slash, but one that names no session was far more likely meant as a path.
    const bool looks_like_path = typed.find('/') != std::string::npos || is_named_as_log(typed);
    if (error.kind() != ErrorKind::NotFound || !looks_like_path) throw;
    return read_file(service, typed, options);
  }
}

SessionFamily find_hook_session(Service& service, const std::string& id, const std::string& log,
                                const ReadOptions& options) {
  try {
    return service.history()->family(id, options);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::NotFound || !status_of(log)) throw;
    return read_file(service, log, options);
  }
}

std::string resolve_session_id(Service& service, const std::string& typed, std::vector<Warning>& warnings) {
  try {
    const std::shared_ptr<History> history = service.history();
    return history->session(history->complete_id(typed)).id;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::NotFound || typed == "latest") throw;
    warnings.push_back(
        {"session-not-found",
         fmt::format(R"(No session is known as "{}" yet, so that is taken as a whole id.)", typed)});
    return typed;
  }
}

void require_readable(const Session& session) {
  if (const std::optional<Warning>& refusal = session.summary.about.unreadable_reason) {
    throw Error(ErrorKind::Unsupported, refusal->code, refusal->message);
  }
}

std::optional<std::int64_t> entry_parameter(const Parameters& parameters, const SessionSummary& summary) {
  const std::optional<std::string> typed = parameters.text("entry");
  if (!typed) return std::nullopt;
  const bool is_negative = typed->starts_with('-');
  const std::optional<std::size_t> count = parse_count(std::string_view(*typed).substr(is_negative ? 1 : 0));
  if (!count) throw bad_parameter("entry", "an entry's index, from 0", *typed);
  const auto size = static_cast<std::int64_t>(std::min<std::size_t>(*count, INT64_MAX));
  const std::int64_t index = is_negative ? -size : size;
  if (index < summary.entry_count && index > kFirstUndoneEntry - summary.undone_entry_count) return index;
  throw Error(ErrorKind::NotFound, "entry-not-found",
              fmt::format("There is no entry {}. The session has {}, counted from 0.", excerpt(*typed, 40),
                          summary.entry_count));
}

}  // namespace wi
