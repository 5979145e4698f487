#include "gl/program_cache.hpp"

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

template <class GetLog>
std::string read_log(GetLog get_log, GlName object) {
  std::string log(4096, '\0');
  int length = 0;
  get_log(object, static_cast<int>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

Status attach_shader(const GlApi& gl, GlName program, GlEnum stage, const ShaderText& code) {
  ShaderText whole;
  whole.add(gl.is_desktop() ? "#version 330 core\n"
                            : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                              "precision highp sampler2D;\n");
  whole.add(code);
  const char* text = whole.text().c_str();
  const GlName shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, 1, &text, nullptr);
  gl.CompileShader(shader);
  int compiled = 0;
  gl.GetShaderiv(shader, glc::compile_status, &compiled);
  Status status = compiled != 0 ? Status() : whole.blame(read_log(gl.GetShaderInfoLog, shader));
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);
  return status;
}

/// In 16-bit floats: a driver may round a filtered byte to a byte, which a narrow edge magnifies
/// into steps.
GlObject make_noise_texture(GlContext& context, StateGuard& state, const TextureData& data) {
  std::vector<float> shares(data.pixels.begin(), data.pixels.end());
  for (float& share : shares) {
    share /= 255;
  }
  return make_texture(context, state, {data.width, data.height}, texels_r16f, shares.data());
}

}  // namespace

Result<LinkedProgram> link_program(GlContext& context, StateGuard& state,
                                   const ProgramSource& source) {
  const GlApi& gl = context.gl;
  LinkedProgram program{GlObject(context, GlObject::Kind::program)};
  const GlName name = program.object.name();
  ++context.stats.programs_compiled;
  ACTORFX_TRY(attach_shader(gl, name, glc::vertex_shader, source.vertex));
  ACTORFX_TRY(attach_shader(gl, name, glc::fragment_shader, source.fragment));
  gl.LinkProgram(name);
  int linked = 0;
  gl.GetProgramiv(name, glc::link_status, &linked);
  if (linked == 0) {
    return ShaderText().blame(read_log(gl.GetProgramInfoLog, name));
  }
  state.use_program(name);
  int unit = 0;
  for (const std::string& sampler : source.samplers) {
    gl.Uniform1i(gl.GetUniformLocation(name, sampler.c_str()), unit++);
  }
  for (const ShaderTexture& texture : source.textures) {
    gl.Uniform1i(gl.GetUniformLocation(name, texture.identifier.c_str()), unit++);
  }
  for (const std::string& uniform : source.uniforms) {
    program.locations.push_back(gl.GetUniformLocation(name, uniform.c_str()));
  }
  program.shared_location = gl.GetUniformLocation(name, "fx_shared");
  return program;
}

void MaterialProgram::bind(StateGuard& state) const {
  state.use_program(linked->object.name());
  if (linked->shared_location >= 0) {
    state.gl.Uniform4fv(linked->shared_location, static_cast<int>(shared.size() / 4),
                        shared.data());
  }
  int unit = first_texture_unit;
  for (const auto& texture : textures) {
    state.bind_texture(unit++, texture->name(), 0);
  }
}

const Result<MaterialProgram>* ProgramCache::find(const Material& material,
                                                  const ProgramKey& key) const {
  const auto [first, last] = entries_.equal_range(&Access::data(material));
  for (auto at = first; at != last; ++at) {
    const Entry& entry = at->second;
    // A dead material's address may have gone to a new one.
    if (entry.variant == key.variant && entry.target == key.target && entry.view == key.view &&
        !entry.material.expired()) {
      return &entry.program;
    }
  }
  return nullptr;
}

const Result<MaterialProgram>& ProgramCache::add(StateGuard& state, const Material& material,
                                                 const ProgramKey& key,
                                                 const Result<ProgramSource>& source) {
  Entry entry{Access::watch(material), key.target, key.variant, std::string(key.view),
              source ? build(state, *source, material.name()) : source.error()};
  return entries_.emplace(&Access::data(material), std::move(entry))->second.program;
}

Result<MaterialProgram> ProgramCache::build(StateGuard& state, const ProgramSource& source,
                                            const std::string& file) {
  if (source.samplers.size() + source.textures.size() >
      static_cast<std::size_t>(context_.max_samplers)) {
    return Error{file, 0,
                 "the material has " + std::to_string(source.textures.size()) +
                     " different textures, too many for this GPU",
                 "Let its effects share a noise, or split it in two"};
  }
  std::string text = source.vertex.text() + source.fragment.text();
  auto known = programs_.find(text);
  if (known == programs_.end()) {
    auto linked = link_program(context_, state, source);
    if (!linked) {
      Error error = linked.error();
      error.file = error.file.empty() ? file : error.file;
      return error;
    }
    known = programs_
                .emplace(std::move(text), std::make_shared<const LinkedProgram>(*std::move(linked)))
                .first;
  }
  MaterialProgram program{
      known->second, source.shared, {}, static_cast<int>(source.samplers.size())};
  for (const ShaderTexture& texture : source.textures) {
    ACTORFX_TAKE(program.textures.emplace_back(), upload(state, *texture.data));
  }
  return program;
}

Result<std::shared_ptr<const GlObject>> ProgramCache::upload(StateGuard& state,
                                                             const TextureData& data) {
  const Size size{data.width, data.height};
  ACTORFX_TRY(check_texture_size(context_, size, data.path));
  std::shared_ptr<const GlObject>& texture = textures_[data.hash];
  if (!texture) {
    // Premultiplied bytes would blur the colours that a palette must match exactly.
    texture = std::make_shared<const GlObject>(
        data.channels == 1
            ? make_noise_texture(context_, state, data)
            : make_color_texture(context_, state, size, data.pixels.data(), {.precise = true}));
    for (const GlEnum key : {glc::texture_min_filter, glc::texture_mag_filter}) {
      state.gl.TexParameteri(
          glc::texture_2d, key,
          static_cast<int>(data.filter == Filter::linear ? glc::linear : glc::nearest));
    }
  }
  return texture;
}

void ProgramCache::collect() {
  if (std::erase_if(entries_, [](const auto& entry) { return entry.second.material.expired(); }) >
      0) {
    const auto unused = [](const auto& entry) { return entry.second.use_count() == 1; };
    std::erase_if(programs_, unused);
    std::erase_if(textures_, unused);
  }
}

void ProgramCache::clear() {
  entries_.clear();
  programs_.clear();
  textures_.clear();
}

}  // namespace actorfx::detail
