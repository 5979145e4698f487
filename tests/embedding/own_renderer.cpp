#include "embedding/own_renderer.hpp"

#include <cmath>
#include <numbers>

namespace actorfx::test {
namespace {

void demand(bool holds, const char* otherwise) {
  if (!holds) {
    throw std::runtime_error(otherwise);
  }
}

}  // namespace

const detail::ExportContent& exported_file(const detail::Export& exported,
                                           const std::string& name) {
  for (const detail::ExportFile& file : exported.files) {
    if (file.name.ends_with(name)) {
      return file.content;
    }
  }
  throw std::runtime_error("the export has no " + name);
}

OwnRenderer::OwnRenderer(const Material& material, GlslDialect dialect, detail::Target target,
                         const std::string& defines)
    : material_(material), program_(glCreateProgram()) {
  const detail::Export exported = must(detail::export_glsl(material, dialect, target));
  description_ = nlohmann::json::parse(std::get<std::string>(exported_file(exported, ".json")));

  std::array<char, 2048> log{};
  for (const auto& [stage, key] :
       {std::pair{GL_VERTEX_SHADER, "vertex"}, std::pair{GL_FRAGMENT_SHADER, "fragment"}}) {
    std::string text = std::get<std::string>(exported_file(exported, description_[key]));
    text.insert(text.find('\n') + 1, defines);
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    demand(std::string(log.data()).find("error") == std::string::npos, log.data());
    glAttachShader(program_, shader);
  }
  for (const auto& attribute : description_["attributes"]) {
    if (dialect == GlslDialect::es100) {
      glBindAttribLocation(program_, attribute["location"],
                           attribute["name"].get<std::string>().c_str());
    }
  }
  glLinkProgram(program_);
  glUseProgram(program_);
  if (glGetError() != GL_NO_ERROR) {
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw std::runtime_error(log.data());
  }

  for (const auto& texture : description_["textures"]) {
    const Image image = std::get<Image>(exported_file(exported, texture["file"]));
    bind_image(texture["name"], image, texture["filter"] == "nearest" ? GL_NEAREST : GL_LINEAR,
               GL_REPEAT);
    if (texture["kind"] == "noise") {
      std::vector<float> red;
      for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        red.push_back(static_cast<float>(image.pixels[i]) / 255);
      }
      glTexImage2D(GL_TEXTURE_2D, 0, GL_R16F, image.width, image.height, 0, GL_RED, GL_FLOAT,
                   red.data());
    }
  }
  material_units_ = units_;
  GLuint array = 0;
  GLuint buffer = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

  std::array<float, 4> viewport{};
  glGetFloatv(GL_VIEWPORT, viewport.data());
  set("uViewport", {viewport[2], viewport[3]});
  if (target == detail::Target::sprite) {
    set("uMatrix", {2 / viewport[2], 0, 0, 0, 0, -2 / viewport[3], 0, 0, 0, 0, 1, 0, -1, 1, 0, 1});
  }
}

void OwnRenderer::set(const std::string& uniform, const std::vector<float>& numbers) const {
  for (const auto& described : description_["uniforms"]) {
    if (described["name"] != uniform) {
      continue;
    }
    const GLint at = glGetUniformLocation(program_, uniform.c_str());
    const std::string type = described["type"];
    if (type == "mat4" || type == "mat3") {
      (type == "mat4" ? glUniformMatrix4fv : glUniformMatrix3fv)(at, 1, GL_FALSE, numbers.data());
    } else {
      const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
      setters.at(type == "float" ? 0 : type.back() - '1')(at, described["length"], numbers.data());
    }
    return;
  }
  throw std::runtime_error(uniform + " is not described");
}

void OwnRenderer::bind_image(const std::string& sampler, const Image& image, GLint filter,
                             GLint wrap) {
  glActiveTexture(GL_TEXTURE0 + units_);
  new_texture(filter, wrap);
  fill_texture(image);
  glUniform1i(glGetUniformLocation(program_, sampler.c_str()), units_++);
}

void OwnRenderer::use_image(const Image& image, const Frame& frame, Filter filter, GLint wrap) {
  const auto size_of = [](const Image& of) {
    return std::vector{static_cast<float>(of.width), static_cast<float>(of.height)};
  };
  frame_ = frame;
  units_ = material_units_;
  bind_image("uImage", premultiplied(image), filter == Filter::nearest ? GL_NEAREST : GL_LINEAR,
             wrap);
  set("uImageSize", size_of(image));
  if (description_["target"] == "sprite") {
    set("uNearest", {filter == Filter::nearest ? 1.0F : 0.0F});
  }
  if (description_["reach"] > 0) {
    const Image field = must(distance_image(material_, image, frame));
    bind_image("uField", field, GL_NEAREST, GL_CLAMP_TO_EDGE);
    set("uFieldSize", size_of(field));
    glVertexAttrib2f(location("aField"), 0, 0);
  }
}

GLuint OwnRenderer::location(const std::string& attribute) const {
  for (const auto& described : description_["attributes"]) {
    if (described["name"] == attribute) {
      return described["location"];
    }
  }
  throw std::runtime_error(attribute + " is not described");
}

std::vector<float> OwnRenderer::send_values(const World& world, Actor actor) const {
  const std::size_t count = description_["value_count"];
  std::vector<float> values((count + 3) / 4 * 4);
  demand(world.values(actor, values) == count, "value_count is wrong");
  if (description_["uniforms"].back()["name"] == "uValues") {
    set("uValues", values);
  } else {
    for (std::size_t at = 0; at < count; at += 4) {
      glVertexAttrib4fv(location("aValues" + std::to_string(at / 4)), &values[at]);
    }
  }
  return values;
}

void OwnRenderer::draw_sprite(const World& world, Actor actor, const Placement& placement) const {
  const auto send = [&](const char* attribute, auto x, auto y, auto z, auto w) {
    glVertexAttrib4f(location(attribute), static_cast<float>(x), static_cast<float>(y),
                     static_cast<float>(z), static_cast<float>(w));
  };
  const auto width = static_cast<float>(frame_.size.width);
  const auto height = static_cast<float>(frame_.size.height);
  const float turn = placement.rotation * std::numbers::pi_v<float> / 180;
  const float scale = placement.scale.x;
  const Vec2 right{std::cos(turn) * scale, std::sin(turn) * scale};
  const Vec2 down{-right.y, right.x};
  const Rect& rect = frame_.rect;
  send("aPlace", placement.position.x - (right.x * width + down.x * height) / 2,
       placement.position.y - (right.y * width + down.y * height) / 2, frame_.rotated,
       placement.opacity);
  send("aAxes", right.x, right.y, down.x, down.y);
  send("aRect", rect.x, rect.y, rect.width, rect.height);
  send("aFrame", frame_.trim_x, frame_.trim_y, width, height);
  send("aTint", placement.tint.r, placement.tint.g, placement.tint.b, placement.tint.a);

  const SpriteMargin margin =
      must(sprite_margin(material_, send_values(world, actor), frame_.size, 1 / scale));
  const std::array corners{-margin.left,         -margin.top,           width + margin.right,
                           -margin.top,          -margin.left,          height + margin.bottom,
                           width + margin.right, height + margin.bottom};
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STREAM_DRAW);
  glEnableVertexAttribArray(location("aCorner"));
  glVertexAttribPointer(location("aCorner"), 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  demand(glGetError() == GL_NO_ERROR, "GL refused the draw");
}

void OwnRenderer::draw_mesh(const World& world, Actor actor,
                            const std::vector<float>& vertices) const {
  std::ignore = send_values(world, actor);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices) * 4, vertices.data(), GL_STREAM_DRAW);
  std::uintptr_t offset = 0;
  for (const char* attribute : {"aPosition", "aNormal", "aUv"}) {
    glEnableVertexAttribArray(location(attribute));
    glVertexAttribPointer(location(attribute), offset < 24 ? 3 : 2, GL_FLOAT, GL_FALSE, 32,
                          reinterpret_cast<void*>(offset));
    offset += 12;
  }
  glDrawArrays(GL_TRIANGLES, 0, static_cast<int>(vertices.size() / 8));
  demand(glGetError() == GL_NO_ERROR, "GL refused the draw");
}

}  // namespace actorfx::test
