#pragma once

#include <chrono>
#include <span>
#include <string>

#include "actorfx/core/result.hpp"

// What the program says as it works, and how it is interrupted.

namespace actorfx::cli {

/// On standard output, at once.
void print_news(const std::string& line);
void print_error(const Error& error);
/// Each once, and not too many.
void print_warnings(std::span<const Error> warnings);

/// While one lives, Ctrl-C waits for `check`, so that temporary files can be removed first.
/// Declare it before the OutputSet that it guards.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  /// Fails after Ctrl-C. `output` is for the message.
  [[nodiscard]] static Status check(const std::string& output);
};

/// A line that counts frames, on a terminal only and once the work has taken a moment.
class Progress {
 public:
  explicit Progress(int total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(int done);

 private:
  using Clock = std::chrono::steady_clock;
  int total_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
  bool shown_ = false;
};

}  // namespace actorfx::cli
