// Keeping the screen on. A wake lock needs a secure context, which a phone on the Wi-Fi lacks. There,
// a browser stays awake for a playing video, if it has sound, is not muted and does not loop.

let lock = null;
let clip = null;

function silentClip() {
  const video = document.createElement("video");
  Object.assign(video, { src: new URL("../silence.mp4", import.meta.url), playsInline: true, className: "unseen" });
  video.setAttribute("aria-hidden", true);
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > 2) video.currentTime = 0;
  });
  // This asks Safari to let the player's own music go on.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  return document.body.appendChild(video);
}

/** Called at each tap too, since a clip starts only from one, and both kinds lapse while hidden. */
export function keepAwake(wanted) {
  if (!wanted || document.hidden) {
    lock?.then((held) => held?.release());
    lock = null;
    clip?.pause();
  } else if (navigator.wakeLock) {
    lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  } else {
    clip ??= silentClip();
    if (clip.paused) clip.play().catch(() => {});
  }
}
