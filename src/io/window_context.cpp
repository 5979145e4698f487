#include "io/system_context.hpp"

#ifdef ACTORFX_HAS_GLFW

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <string>

namespace actorfx::detail {
namespace {

/// GLFW is never terminated: all contexts of a process share it.
class WindowContext final : public SystemContext {
 public:
  explicit WindowContext(GLFWwindow* owned) : window_(owned) {}
  ~WindowContext() override { glfwDestroyWindow(window_); }

  void make_current() const override { glfwMakeContextCurrent(window_); }

 private:
  GLFWwindow* window_;
};

Error glfw_failure() {
  const char* description = nullptr;
  glfwGetError(&description);
  return {.cause = std::string("no window with OpenGL 3.3 can be made (") +
                   (description != nullptr ? description : "GLFW gives no reason") + ")"};
}

}  // namespace

Result<std::unique_ptr<SystemContext>> create_window_context() {
  // On macOS: stay out of the Dock, and in the folder from which relative paths start.
  glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_FALSE) {
    return glfw_failure();
  }
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS has no other kind.
  GLFWwindow* window = glfwCreateWindow(1, 1, "actorfx", nullptr, nullptr);
  if (window == nullptr) {
    return glfw_failure();
  }
  glfwMakeContextCurrent(window);
  return std::unique_ptr<SystemContext>(std::make_unique<WindowContext>(window));
}

void* window_proc_address(const char* name) {
  return reinterpret_cast<void*>(glfwGetProcAddress(name));
}

}  // namespace actorfx::detail

#else

namespace actorfx::detail {

Result<std::unique_ptr<SystemContext>> create_window_context() {
  return Error{.cause = "this actorfx was built without GLFW"};
}

void* window_proc_address(const char* /*name*/) { return nullptr; }

}  // namespace actorfx::detail

#endif
