// Light or dark. Not a module, so that it runs before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const isDark = () => (root.dataset.theme || systemTheme()) === "dark";

  root.dataset.theme = stored((storage) => storage.getItem("theme")) ?? "";

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    const show = () => button.setAttribute("aria-pressed", isDark());
    button.addEventListener("click", () => {
      const theme = isDark() ? "light" : "dark";
      // Going back to the system's theme follows the system again.
      root.dataset.theme = theme === systemTheme() ? "" : theme;
      stored((storage) => storage.setItem("theme", root.dataset.theme));
      show();
    });
    system.addEventListener("change", show);
    show();
  });
}
