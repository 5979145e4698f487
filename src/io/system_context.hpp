#pragma once

#include <memory>

#include "actorfx/core/result.hpp"

// The two ways in which HeadlessContext gets a context. An error holds only a cause.

namespace actorfx::detail {

enum class ContextApi { gles3, gl33_core };

class SystemContext {
 public:
  SystemContext() = default;
  SystemContext(const SystemContext&) = delete;
  SystemContext& operator=(const SystemContext&) = delete;
  virtual ~SystemContext() = default;

  virtual void make_current() const = 0;
};

/// With no surface, so it needs no display and no GPU. It is current once made.
Result<std::unique_ptr<SystemContext>> create_egl_context(ContextApi api);
/// Null without EGL.
void* egl_proc_address(const char* name);

/// OpenGL 3.3 core, in a hidden window. It is current once made. For the main thread only.
Result<std::unique_ptr<SystemContext>> create_window_context();
/// Null unless such a context is current.
void* window_proc_address(const char* name);

}  // namespace actorfx::detail
