import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { project } from "../lib/project.js";

/** `reason` says why the page asks. */
export function signIn(main, reason) {
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const name = h("input", {
    placeholder: "default",
    autocomplete: "username",
    value: project.session?.project,
  });
  const problem = h("p.problem", { role: "alert" });

  async function onsubmit(event) {
    event.preventDefault();
    try {
      await post("sign-in", { project: name.value, token: token.value });
      location.reload();
    } catch (error) {
      fill(problem, error.message);
    }
  }

  fill(document.getElementById("top"));
  fill(
    main,
    h(
      "form.card.sign-in",
      { onsubmit },
      h("h1.brand", h("img", { src: "static/icon.svg", alt: "" }), "Sign in to nextclip"),
      h("p.hint", reason),
      h("p.quiet", "Whoever runs this server can give you a token for your project."),
      h("label", "Project", name),
      h("label", "Token", token),
      problem,
      h("button.primary", "Sign in"),
    ),
  );
  token.focus();
}
