"""An ordinary window over the middle of the screen, with the title given. It reports presses."""

import json
import sys
import tkinter as tk


def report(event):
    print(json.dumps({"event": event}), flush=True)


if __name__ == "__main__":
    root = tk.Tk(className="Terminal")
    root.title(sys.argv[1])
    width, height = root.winfo_screenwidth(), root.winfo_screenheight()
    root.geometry(f"{width * 3 // 4}x{height * 3 // 4}+{width // 8}+{height // 8}")
    root.bind("<Button>", lambda _: report("press"))
    root.wait_visibility()
    root.focus_force()
    root.after(200, report, "ready")
    root.mainloop()
