// Puts the finished picture on the screen. When the world was rendered smaller than the window, it
// is stretched here, and the interface is laid over it at full resolution.

// Whether the target takes linear light and encodes it itself.
override target_is_srgb: bool;

// The size of the window, in sRGB with premultiplied alpha: opaque unless there is a backdrop.
@group(0) @binding(0) var frame: texture_2d<f32>;
@group(0) @binding(1) var backdrop: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec2<f32>,
}

// One triangle that covers the window.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4<f32>(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

// Bilinear, with some of the lost sharpness given back. The clamp keeps edges free of halos.
fn stretched(place: vec2<f32>) -> vec3<f32> {
    let step = 0.5 / vec2<f32>(textureDimensions(backdrop));
    let centre = textureSampleLevel(backdrop, bilinear, place, 0.0).rgb;
    let a = textureSampleLevel(backdrop, bilinear, place + step, 0.0).rgb;
    let b = textureSampleLevel(backdrop, bilinear, place - step, 0.0).rgb;
    let c = textureSampleLevel(backdrop, bilinear, place + vec2<f32>(step.x, -step.y), 0.0).rgb;
    let d = textureSampleLevel(backdrop, bilinear, place - vec2<f32>(step.x, -step.y), 0.0).rgb;
    let low = min(centre, min(min(a, b), min(c, d)));
    let high = max(centre, max(max(a, b), max(c, d)));
    return clamp(centre + (centre - (a + b + c + d) * 0.25), low, high);
}

fn to_linear(colour: vec3<f32>) -> vec3<f32> {
    let curved = pow((colour + 0.055) / 1.055, vec3<f32>(2.4));
    return select(curved, colour / 12.92, colour <= vec3<f32>(0.04045));
}

@fragment
fn pixel(at: Corner) -> @location(0) vec4<f32> {
    let front = textureLoad(frame, vec2<i32>(at.place * vec2<f32>(textureDimensions(frame))), 0);
    var colour = front.rgb;
    if front.a < 1.0 {
        colour += stretched(at.place) * (1.0 - front.a);
    }
    return vec4<f32>(select(colour, to_linear(colour), target_is_srgb), 1.0);
}
