project('app', 'cuda')
executable('app', 'app.cu')
