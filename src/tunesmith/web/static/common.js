// Calling the server and making elements. Text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children);
  return element;
}

export async function request(method, path, body) {
  const content = body === undefined ? {} : { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(path, { method, ...content }).catch(() => {
    throw new Error("Tunesmith is not answering. Start it again, then try once more.");
  });
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({ error: `something went wrong (${reply.status})` }));
  throw Object.assign(new Error(error[0].toUpperCase() + error.slice(1)), { status: reply.status });
}

export async function call(method, path, body) {
  const reply = await request(method, path, body);
  return reply.status === 204 ? null : reply.json();
}
