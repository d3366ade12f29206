// Plays the user's own video, from the path that the run had or from a file that they choose.

const video = byId("video");
let loadedEpisode = null;

/** Show the controls that suit a scene, and take a video in play along to it. */
function cueVideo(scene) {
  const address = data.videos[scene.episode];
  byId("video-controls").hidden = !(scene.episode in data.videos);
  byId("play").hidden = !address;
  byId("video-trouble").hidden = true;
  if (loadedEpisode !== scene.episode) closeVideo();
  else if (!isWithin(scene, video.currentTime)) video.currentTime = scene.start;
}

function isWithin(scene, time) {
  // A seek can land a rounding error early.
  const slack = 0.05;
  return scene.start - slack <= time && time < scene.end - slack;
}

function playVideo(episode, time) {
  byId("video-trouble").hidden = true;
  if (loadedEpisode !== episode) video.src = data.videos[episode];
  loadedEpisode = episode;
  video.hidden = false;
  video.currentTime = time;
  // A file that can't be played raises the element's own error; other refusals need no word.
  video.play().catch(() => {});
}

function playFile(scene, file) {
  data.videos[scene.episode] = URL.createObjectURL(file);
  closeVideo();
  cueVideo(scene);
  playVideo(scene.episode, scene.start);
}

function closeVideo() {
  video.pause();
  video.hidden = true;
  loadedEpisode = null;
}

function showVideoTrouble() {
  closeVideo();
  byId("video-trouble").hidden = false;
}

video.addEventListener("error", showVideoTrouble);
// A browser that knows the sound's format but not the picture's plays on without an error.
video.addEventListener("loadeddata", () => video.videoWidth || showVideoTrouble());
byId("choose-video").addEventListener("click", () => byId("video-file").click());
