#include "http/exchange.h"

#include <fmt/format.h>

#include "api/problems.h"
#include "base/text.h"

namespace wi::http {
namespace {

int status_for(Fault fault) {
  switch (fault) {
    case Fault::BadInput: return 400;
    case Fault::Unauthorized: return 401;
    case Fault::Forbidden: return 403;
    case Fault::NotFound: return 404;
    case Fault::WrongMethod: return 405;
    case Fault::Conflict: return 409;
    case Fault::TooLarge: return 413;
    case Fault::WrongMediaType: return 415;
    case Fault::Unsupported: return 422;
    case Fault::Busy: return 429;
    case Fault::Failed: break;
  }
  return 500;
}

Error bad_parameter(std::string_view name, std::string_view allowed, std::string_view given) {
  return {Fault::BadInput, "bad-parameter",
          fmt::format(R"("{}" must be {}, not "{}".)", name, allowed, excerpt(given, 40))};
}

}  // namespace

std::optional<std::string> Request::parameter(const std::string& name) const {
  std::vector<std::string> values = all_parameters(name);
  if (values.empty() || values.front().empty()) return std::nullopt;
  return std::move(values.front());
}

std::vector<std::string> Request::all_parameters(const std::string& name) const {
  std::vector<std::string> values;
  const auto [first, last] = parameters.equal_range(name);
  for (auto parameter = first; parameter != last; ++parameter) values.push_back(parameter->second);
  return values;
}

std::size_t Request::count_parameter(const std::string& name, std::size_t fallback) const {
  const std::optional<std::string> text = parameter(name);
  if (!text) return fallback;
  if (const std::optional<std::size_t> count = parse_count(*text)) return *count;
  throw bad_parameter(name, "a whole number, 0 or more", *text);
}

bool Request::flag_parameter(const std::string& name, bool fallback) const {
  const std::optional<std::string> text = parameter(name);
  if (!text) return fallback;
  const std::string word = ascii_lowercase(*text);
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  throw bad_parameter(name, "true or false", *text);
}

Response Response::json(Json body) {
  Response response{.content_type = "application/json; charset=utf-8", .body = std::move(body).text()};
  response.body += '\n';
  return response;
}

Response Response::error(const Error& error) {
  Response response = json(api::error_json(error));
  response.status = status_for(error.fault());
  if (error.fault() == Fault::Unauthorized) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace wi::http
