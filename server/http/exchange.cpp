#include "http/exchange.h"

#include "api/problems.h"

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

}  // namespace

Response Response::json(Json body, const std::optional<Error>& failure) {
  Response response{.content_type = "application/json; charset=utf-8", .body = std::move(body).text()};
  response.body += '\n';
  if (failure) response.status = status_for(failure->fault());
  return response;
}

Response Response::error(const Error& error) {
  Response response = json(api::error_json(error), error);
  if (error.fault() == Fault::Unauthorized) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace wi::http
