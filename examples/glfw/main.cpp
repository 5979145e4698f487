// A GLFW program that links no part of actorfx. It draws three slimes in one call with the files
// from `actorfx export glsl slime.fx.toml --dialect es300`.
// Hold the left button on a slime to flash it; the right one burns it away.

#define GLFW_INCLUDE_ES3
#include <GLFW/glfw3.h>
#include <spng.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

namespace {

constexpr int width = 720;
constexpr int height = 380;
const std::string exported = EXPORT_DIR "/";

void require(bool holds, const std::string& complaint) {
  if (!holds) {
    std::cerr << complaint << '\n';
    std::exit(1);
  }
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  require(file.good(), "Cannot read " + path);
  return (std::ostringstream() << file.rdbuf()).str();
}

/// Uploads a PNG as it is stored, to a texture unit of its own.
void bind_png(GLuint program, const std::string& sampler, int unit, const std::string& path,
              GLint filter, GLint wrap) {
  const std::string bytes = read_file(path);
  spng_ctx* png = spng_ctx_new(0);
  spng_ihdr header{};
  spng_set_png_buffer(png, bytes.data(), bytes.size());
  spng_get_ihdr(png, &header);
  std::vector<unsigned char> pixels(std::size_t{4} * header.width * header.height);
  require(
      spng_decode_image(png, pixels.data(), pixels.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) == 0,
      "Cannot decode " + path);
  spng_ctx_free(png);

  GLuint texture = 0;
  glGenTextures(1, &texture);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(header.width),
               static_cast<int>(header.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  glUniform1i(glGetUniformLocation(program, sampler.c_str()), unit);
}

GLuint use_program(const nlohmann::json& description) {
  const GLuint program = glCreateProgram();
  for (const auto& [stage, key] :
       {std::pair{GL_VERTEX_SHADER, "vertex"}, std::pair{GL_FRAGMENT_SHADER, "fragment"}}) {
    const std::string text = read_file(exported + description[key].get<std::string>());
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  require(glGetError() == GL_NO_ERROR, "The exported shaders did not link");

  int unit = 1;
  for (const auto& texture : description["textures"]) {
    bind_png(program, texture["name"], unit++, exported + texture["file"].get<std::string>(),
             texture["filter"] == "nearest" ? GL_NEAREST : GL_LINEAR, GL_REPEAT);
  }
  return program;
}

/// What differs from one slime to the next.
struct Slime {
  std::array<float, 4> place{};   ///< aPlace: top left, not rotated in its atlas, opacity.
  std::array<float, 4> values{};  ///< aValues0, laid out as "values" in slime.json says.
};

void describe_quads(GLuint program) {
  const auto attribute = [&](const char* name) { return glGetAttribLocation(program, name); };
  std::array<GLuint, 2> buffers{};
  glGenBuffers(2, buffers.data());

  const std::array<float, 8> corners{0, 0, 192, 0, 0, 160, 192, 160};
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
  glEnableVertexAttribArray(attribute("aCorner"));
  glVertexAttribPointer(attribute("aCorner"), 2, GL_FLOAT, GL_FALSE, 0, nullptr);

  glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
  for (const auto& [name, offset] : {std::pair{"aPlace", offsetof(Slime, place)},
                                     std::pair{"aValues0", offsetof(Slime, values)}}) {
    glEnableVertexAttribArray(attribute(name));
    glVertexAttribPointer(attribute(name), 4, GL_FLOAT, GL_FALSE, sizeof(Slime),
                          reinterpret_cast<void*>(offset));
    glVertexAttribDivisor(attribute(name), 1);
  }

  // What all slimes have in common needs no buffer.
  glVertexAttrib4f(attribute("aAxes"), 1, 0, 0, 1);
  glVertexAttrib4f(attribute("aRect"), 0, 0, 192, 160);
  glVertexAttrib4f(attribute("aFrame"), 0, 0, 192, 160);
  glVertexAttrib4f(attribute("aTint"), 1, 1, 1, 1);
}

}  // namespace

int main() {
  glfwInit();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
  glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(width, height, "Exported GLSL", nullptr, nullptr);
  require(window != nullptr, "No OpenGL ES 3.0 window");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);

  const auto description = nlohmann::json::parse(read_file(exported + "slime.json"));
  const int flash = description["values"]["flash.amount"]["offset"];
  const int dissolve = description["values"]["dissolve.amount"]["offset"];
  const int seed = description["values"]["seed"]["offset"];

  const GLuint program = use_program(description);
  describe_quads(program);
  bind_png(program, "uImage", 0, ART_DIR "/slime.png", GL_LINEAR, GL_CLAMP_TO_EDGE);
  const std::array<float, 16> matrix{2.0F / width, 0, 0, 0, 0, -2.0F / height, 0, 0, 0, 0, 1, 0,
                                     -1,           1, 0, 1};
  glUniformMatrix4fv(glGetUniformLocation(program, "uMatrix"), 1, GL_FALSE, matrix.data());
  glUniform2f(glGetUniformLocation(program, "uViewport"), width, height);
  glUniform2f(glGetUniformLocation(program, "uImageSize"), 192, 160);
  glUniform1i(glGetUniformLocation(program, "uStraight"), GL_TRUE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glClearColor(0.2F, 0.2F, 0.4F, 1);

  std::array<Slime, 3> slimes{{{{44, 110, 0, 1}}, {{264, 110, 0, 1}}, {{484, 110, 0, 1}}}};
  for (double last = glfwGetTime(); glfwWindowShouldClose(window) == 0; glfwPollEvents()) {
    const double now = glfwGetTime();
    const auto seconds = static_cast<float>(now - std::exchange(last, now));
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    for (auto& [place, values] : slimes) {
      const bool is_under = std::hypot(x - place[0] - 96, y - place[1] - 80) < 90;
      const bool hits = is_under && glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) != 0;
      const bool burns = is_under && glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) != 0;
      values[flash] = hits ? 1 : std::max(values[flash] - seconds / 0.2F, 0.0F);
      values[dissolve] = std::clamp(values[dissolve] + (burns ? seconds : -seconds), 0.0F, 1.0F);
      values[seed] = place[0] / width;
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, sizeof slimes, slimes.data(), GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, slimes.size());
    glfwSwapBuffers(window);
  }
  glfwTerminate();
  return 0;
}
