#include "http/message.h"

#include <fmt/format.h>

#include "app/common_json.h"

namespace wi {
namespace {

int status_for(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::BadInput: return 400;
    case ErrorKind::Unauthorized: return 401;
    case ErrorKind::Forbidden: return 403;
    case ErrorKind::NotFound: return 404;
    case ErrorKind::WrongMethod: return 405;
    case ErrorKind::Conflict: return 409;
    case ErrorKind::TooLarge: return 413;
    case ErrorKind::WrongMediaType: return 415;
    case ErrorKind::Unsupported: return 422;
    case ErrorKind::Busy: return 429;
    case ErrorKind::Failed: break;
  }
  return 500;
}

}  // namespace

Response Response::json(Json body, const std::optional<Error>& failure) {
  Response response{.content_type = "application/json; charset=utf-8", .body = std::move(body).text()};
  response.body += '\n';
  if (failure) response.status = status_for(failure->kind());
  return response;
}

Response Response::error(const Error& error) {
  Response response = json(error_json(error), error);
  if (error.kind() == ErrorKind::Unauthorized) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

Response Response::download(std::string content_type, std::string_view file_name, std::string body) {
  return {.content_type = std::move(content_type),
          .body = std::move(body),
          .headers = {{"Content-Disposition", fmt::format(R"(attachment; filename="{}")", file_name)}}};
}

}  // namespace wi
