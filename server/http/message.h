#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/parameters.h"
#include "base/error.h"
#include "base/json.h"
#include "base/process/sockets.h"

/// Requests and responses are plain values here, so that only server.cpp has to compile the HTTP library.
namespace wi {

struct Request {
  std::string method;
  std::vector<std::string> segments;  ///< These are the parts of the path, each decoded once.
  Parameters parameters;
  std::string_view body;
  Endpoint peer;
  Endpoint local;
  /// Returns a header's value. The values of a repeated header are joined by commas.
  std::function<std::optional<std::string>(const char* name)> header;
};

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  /// If it is set, the body is what this returns, call after call, until the client leaves or the server
  /// stops. Each call must return within a fraction of a second, with an empty string if need be.
  std::function<std::string()> stream;

  /// Work that failed in part has an error's status, and still says what was done.
  static Response json(Json body, const std::optional<Error>& failure = std::nullopt);
  static Response error(const Error& error);
  /// Makes a response that a browser saves under `file_name`, which must need no escaping in a header.
  static Response download(std::string content_type, std::string_view file_name, std::string body);
};

}  // namespace wi
