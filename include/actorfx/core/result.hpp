#pragma once

#include <optional>
#include <string>
#include <utility>

namespace actorfx {

/// A failure or a warning: where it is, what is wrong and what to do about it.
struct Error {
  std::string file;  ///< Empty when no file is involved.
  int line = 0;      ///< From 1; 0 when unknown.
  std::string cause;
  std::string cure;

  /// "FILE:LINE: CAUSE. CURE.", without the parts that are empty.
  [[nodiscard]] std::string message() const;
};

/// Success, or the error that made a call change nothing.
class Status {
 public:
  Status() noexcept {}  // Not `= default`, with which `return {}` would zero all its bytes.
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_.has_value(); }
  /// Only after a failure.
  [[nodiscard]] const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

/// A value, or the error that prevented it. Test it before using `*` or `->`.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : status_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T&& operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  /// Only after a failure.
  [[nodiscard]] const Error& error() const { return status_.error(); }

 private:
  std::optional<T> value_;
  Status status_;
};

}  // namespace actorfx
